"""The bounds of what a league, or one game, may choose. Pure."""

MAX_COINS = 10
