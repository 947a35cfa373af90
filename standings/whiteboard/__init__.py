"""Copying a crew's whiteboard: totals with no games, and who wears the crown."""
