"""Sent with `send`, inside the write's transaction, so that a failed receiver undoes the write."""

from django.dispatch import Signal

# league, change (a Change), cause (an Action), by (a Member or None), game (or None)
results_changed = Signal()
# league, player, into (two ids), by. All of one player's games are now another's.
players_merged = Signal()
# league, game, roster. A game was logged by a member; imports do not send it.
game_logged = Signal()
