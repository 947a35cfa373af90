"""The book of games: logging, correcting, duplicates and debts."""
