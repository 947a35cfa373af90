"""What a league makes of its games: tables, crowns, records and exports, and its administration."""
