"""The pages that show a table: the home page, the leaderboard and the wall board."""
