"""Reading old records from a file, and storing them. `standings/manage/imports/` runs it."""
