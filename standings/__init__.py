"""All that is derived from the games: tables, crowns and statistics."""
