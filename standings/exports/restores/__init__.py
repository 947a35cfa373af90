"""Restoring a league from an `export.json` that somebody uploads, by page or API."""
