"""Fault drills: break the running site under load, then audit it. See docs/contributing.md."""
