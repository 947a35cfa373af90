"""What a league argues over: a player's page and the hall of kings."""
