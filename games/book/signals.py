"""Sent with `send`, inside the write's transaction, so that a failed receiver undoes the write."""

from django.dispatch import Signal

# league, edit (an Edit), cause (an Action), by (a Member or None), game (or None)
book_changed = Signal()
# league, edit, games (those that will count afterwards), until (an ExitStack, which closes after
# the write). Sent before the lock is taken for an edit that may be large, so that slow work can be
# done first.
book_will_change = Signal()
