"""`games.importing.readers.row_per_game` and `row_per_player`."""

from games.importing.readers.gathering import MAX_ROWS_IN_A_GAME, read_games
from games.importing.readers.seats import MAX_JOINERS, MAX_NAMES_CELL, Gathered, Seats

__all__ = [
    "MAX_JOINERS",
    "MAX_NAMES_CELL",
    "MAX_ROWS_IN_A_GAME",
    "Gathered",
    "RowPerGame",
    "RowPerPlayer",
]


class RowPerGame(Seats):
    results_are_seats = False

    def read(self) -> None:
        read_games(self)


RowPerPlayer = RowPerGame
