"""The game itself: its rules, the referee that keeps them, and how to play."""
