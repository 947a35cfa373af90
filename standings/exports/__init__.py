"""A league's games as a spreadsheet, and the whole league as `export.json`."""
