"""The record book: games, their history, the rules of play and importing."""
