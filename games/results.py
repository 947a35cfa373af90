"""A game as the standings see it. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from spoofleague.leagues.calendar import Calendar

MAX_SEATS = 30
WON, LOST = "W", "L"


@dataclass(frozen=True, slots=True)
class Result:
    played_at: datetime
    players: tuple[int, ...]
    decided: int  # the stuckee, or the winner of a prize game
    prize: bool = False
    first_out: int | None = None
    owed_cents: int = 0  # still owed by the stuckee to each of the others

    @property
    def losers(self) -> int:
        return len(self.players) - 1 if self.prize else 1

    def lost(self, player: int) -> bool:
        return (player == self.decided) != self.prize

    def mark(self, player: int) -> str:
        return LOST if self.lost(player) else WON


@dataclass(frozen=True, eq=False)
class Edit:
    """The results that one write takes out of the book, and those that it puts in."""

    calendar: Calendar
    removed: Sequence[Result] = ()
    added: Sequence[Result] = ()
