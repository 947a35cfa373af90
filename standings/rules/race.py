"""The race: what a player needs this week, found by imagining their next games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from fractions import Fraction

from standings.rules.king import LatestLosses, choose_king
from standings.rules.ranking import Record, games_to_qualify, severity

USUAL_TABLE_SIZE = 4
_MOST_GAMES = 10
_MOST_IN_DANGER = 4
_JUST_NOW = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Race:
    heir: bool
    wins_to_escape: int | None = None
    passes_to: int | None = None
    losses_from_crown: int | None = None
    guest: bool = False

    @property
    def mood(self) -> str:
        if self.heir or self.losses_from_crown == 1:
            return "hot"
        return "warm" if self.losses_from_crown else "safe"


@dataclass(frozen=True)
class Contest:
    """A week so far. Imagined games are forfeit games, and change nobody else's record."""

    records: Sequence[Record]
    rule: str
    table_size: int
    latest_losses: LatestLosses

    def race_of_heir(self, player: int) -> Race:
        for wins in range(1, _MOST_GAMES + 1):
            heir = self._heir_after(player, wins=wins)
            if heir != player:
                return Race(heir=True, wins_to_escape=wins, passes_to=heir)
        return Race(heir=True)

    def race_of_other(self, player: int) -> Race:
        for losses in range(1, _MOST_GAMES + 1):
            if self._heir_after(player, losses=losses) == player:
                return Race(heir=False, losses_from_crown=losses)
        return Race(heir=False)

    def _heir_after(self, player: int, wins: int = 0, losses: int = 0) -> int | None:
        def latest_losses(level: Sequence[int]) -> Mapping[int, datetime]:
            if losses and player in level:
                return {player: _JUST_NOW}
            return self.latest_losses(level)

        records = {record.player: record for record in self.records}
        so_far = records.get(player) or Record(player, 0, 0, Fraction(0))
        games = wins + losses
        par = so_far.par + Fraction(games, self.table_size)
        records[player] = Record(player, so_far.played + games, so_far.losses + losses, par)
        verdict = choose_king(list(records.values()), self.rule, latest_losses)
        return verdict.king if verdict else None


def danger_zone(records: Sequence[Record], rule: str, latest_losses: LatestLosses) -> list[int]:
    """The worst of those who have lost, in the order in which the crown would go to them."""
    qualifying = games_to_qualify(records)
    severities = {r.player: severity(r, rule, qualifying) for r in records if r.losses}
    size = min((len(records) + 1) // 2, _MOST_IN_DANGER)
    worst = sorted(severities.values(), reverse=True)[:size]
    near = [player for player in severities if severities[player] in worst]
    any_level = len({severities[player] for player in near}) < len(near)
    latest = latest_losses(near) if any_level else {}
    near.sort(key=lambda p: (severities[p], latest.get(p, _JUST_NOW), -p), reverse=True)
    return near[:size]
