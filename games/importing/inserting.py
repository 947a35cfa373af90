"""Inserting many games, with as little as possible done while the league is locked."""

from collections.abc import Sequence

from games.models import Game, Seat
from spoofleague.rows import Insert


class GamesToInsert:
    def __init__(self, games: Sequence[Game]) -> None:
        self.games = games
        self.results = [game.result for game in games]
        self.rows = Insert(Game, [vars(game) for game in games])

    def insert(self) -> None:
        self.rows.run()
        uuids = [game.uuid for game in self.games]
        stored = Game.objects.filter(league=self.games[0].league_id, uuid__in=uuids)
        ids = dict(stored.values_list("uuid", "pk"))
        seats = [
            {"game_id": ids[uuid], "player_id": player, "lost": result.lost(player)}
            for uuid, result in zip(uuids, self.results, strict=True)
            for player in result.players
        ]
        Insert(Seat, seats).run()
