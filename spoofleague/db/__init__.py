"""The database itself: snapshots, bulk writes, backups and the two backends."""
