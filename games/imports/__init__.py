"""Bringing old records in from a file."""
