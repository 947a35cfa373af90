"""The tab: which forfeits are still owed, and what their amounts net to."""
