from django.dispatch import Signal

# league, edit (an Edit), cause (an Action), by (a Member or None), game (or None).
# It is sent inside the write's transaction, so a receiver that fails undoes the write. An import
# and a merge, which live in `standings`, call the tallies themselves.
book_changed = Signal()
