"""A game as the standings see it. Pure."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

MAX_SEATS = 30
WON, LOST = "W", "L"
A_MOMENT = timedelta(microseconds=1)  # enough to say which of two games came later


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

    def merged(self, player: int, into: int) -> "Result":
        """The same result, with one player's seat given to another."""
        return replace(
            self,
            players=tuple(into if seated == player else seated for seated in self.players),
            decided=into if self.decided == player else self.decided,
            first_out=into if self.first_out == player else self.first_out,
        )
