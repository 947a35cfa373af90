"""The home, the page after a game, and the wall board."""
