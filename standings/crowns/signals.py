from django.dispatch import Signal

# league, week (the reigning Week), coronation. Sent inside the transaction: when a week ends
# with a king (coronation=True), and when a change to the book makes somebody else the king.
king_changed = Signal()
