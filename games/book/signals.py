from django.dispatch import Signal

# league, removed and added (Results), cause (an Action), and perhaps by (a Member) and game.
# It is sent inside the write's transaction, so a receiver that fails undoes the write. An import
# and a merge, which live in `standings`, call the tallies themselves.
book_changed = Signal()
