"""What a crew posts in its chat: the king's card, a day's results and the leaderboard."""
