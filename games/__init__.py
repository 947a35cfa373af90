"""The record book: games, their history, the rules of play and importing."""

import spoofleague  # noqa: F401 (keeps released import paths working)
