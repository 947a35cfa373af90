"""A player's record, and the hall of kings."""
