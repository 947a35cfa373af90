"""Running totals, so that no table has to count games."""
