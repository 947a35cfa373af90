"""Forgetting a person: their names leave the book, and their games stay."""
