"""The database itself: snapshots, bulk writes, threads, backups and the two backends."""
