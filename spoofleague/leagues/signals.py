"""How the apps above hear from this one. Receivers run at once, and their errors propagate."""

from django.dispatch import Signal

# league, scrub. In a forgetting's first and last transactions; `scrub` cleans a message's text.
player_forgotten = Signal()
