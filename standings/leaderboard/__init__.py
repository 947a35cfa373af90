"""The table of a week, a month, a season or all time."""
