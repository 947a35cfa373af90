"""`games.importing.readers.row_per_game` and `row_per_player`."""

from games.importing.readers.gathering import read_games
from games.importing.readers.seats import Gathered, Seats

__all__ = ["Gathered", "RowPerGame", "RowPerPlayer"]


class RowPerGame(Seats):
    results_are_seats = False

    def read(self) -> None:
        read_games(self)


RowPerPlayer = RowPerGame
