"""Sent with `send`, inside the write's transaction, so that a failed receiver undoes the write."""

from django.dispatch import Signal

# league, edit (an Edit), cause (an Action), by (a Member or None), game (or None)
book_changed = Signal()
# league, game, roster. A game was logged by a member; imports do not send it.
game_logged = Signal()
