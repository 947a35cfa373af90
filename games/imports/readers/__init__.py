"""From the bytes of a file to games by player name. Nothing in this package knows Django."""
