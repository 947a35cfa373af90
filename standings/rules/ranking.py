"""The table: how bad a record is, and in what order records stand. In exact fractions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

MOST_QUALIFYING_GAMES = 10


@dataclass(frozen=True)
class Record:
    player: int
    played: int
    losses: int
    par: Fraction

    @property
    def wins(self) -> int:
        return self.played - self.losses

    @property
    def win_rate(self) -> float:
        return self.wins / self.played

    @cached_property
    def over_par(self) -> Fraction:
        return self.losses - self.par

    def __add__(self, other: "Record") -> "Record":
        played, losses = self.played + other.played, self.losses + other.losses
        return Record(self.player, played, losses, self.par + other.par)

    def __sub__(self, other: "Record") -> "Record":
        played, losses = self.played - other.played, self.losses - other.losses
        return Record(self.player, played, losses, self.par - other.par)

    def carrying(self, wins: int, losses: int) -> "Record":
        """With totals whose table sizes are unknown, so their losses are taken to be at par."""
        return self + Record(self.player, wins + losses, losses, Fraction(losses))


def loss_rate(record: Record, qualifying_games: int) -> Fraction:
    """Missing games count as wins, so that stopping early is no escape."""
    return Fraction(record.losses, max(record.played, qualifying_games))


def over_par(record: Record, qualifying_games: int) -> Fraction:
    return record.over_par


def most_losses(record: Record, qualifying_games: int) -> Fraction:
    return Fraction(record.losses)


BADNESS: dict[str, Callable[[Record, int], Fraction]] = {
    "loss_rate": loss_rate,
    "over_par": over_par,
    "most_losses": most_losses,
}
Severity = tuple[Fraction, Fraction, int, int]


def severity(record: Record, rule: str, qualifying_games: int) -> Severity:
    """Of two records, the worse is the one for which this is greater."""
    return BADNESS[rule](record, qualifying_games), record.over_par, record.losses, -record.wins


def games_to_qualify(records: Iterable[Record]) -> int:
    return qualifying_for(max((record.played for record in records), default=0))


def qualifying_for(busiest: int) -> int:
    """A third of the busiest player's games, rounded up, and at most ten."""
    return min(-(-busiest // 3), MOST_QUALIFYING_GAMES)


@dataclass(frozen=True)
class Row:
    rank: int
    record: Record
    games_needed: int

    @property
    def provisional(self) -> bool:
        return self.games_needed > 0


def rank(records: Sequence[Record], rule: str, names: Mapping[int, str]) -> list[Row]:
    """The qualified, best first, and then the provisional. Equal records share a rank."""
    qualifying = games_to_qualify(records)
    standing = {r.player: (r.played < qualifying, *severity(r, rule, qualifying)) for r in records}
    rows: list[Row] = []
    ordered = sorted(records, key=lambda r: (*standing[r.player], names[r.player].casefold()))
    for place, record in enumerate(ordered, start=1):
        level = rows and standing[rows[-1].record.player] == standing[record.player]
        needed = max(0, qualifying - record.played)
        rows.append(Row(rows[-1].rank if level else place, record, needed))
    return rows
