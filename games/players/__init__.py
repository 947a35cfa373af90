"""Changing players: their details, guests, newcomers and carried totals."""
