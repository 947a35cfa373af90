"""Merging two players who are one person."""
