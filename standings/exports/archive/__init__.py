"""`export.json`: a whole league in one file, and the way back in."""
