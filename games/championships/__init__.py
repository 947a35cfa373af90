"""Knock-out nights. Their games count in no leaderboard, crown, record or tab."""
