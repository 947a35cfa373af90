"""`games.importing.inserting`."""

from collections.abc import Sequence

from games.models import Game
from games.recording import insert_games


class GamesToInsert:
    def __init__(self, games: Sequence[Game]) -> None:
        self.games = games
        self.results = [game.result for game in games]

    def insert(self) -> None:
        insert_games(self.games)
