"""A player's games in order, day by day: their form, streaks and course against par. Pure."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import accumulate

from games.book.results import LOST, WON
from standings.rules.tallies import PAR_UNIT

FORM_GAMES = 10
MOST_POINTS = 120
# The league day's ordinal, a mark for each game in order, and the day's over par in PAR_UNITs.
Day = tuple[int, str, int]


@dataclass(frozen=True)
class Streak:
    lost: bool
    games: int
    start: date
    end: date


@dataclass(frozen=True)
class Point:
    day: date
    over_par: float  # in all, at the end of that day


class Career:
    """Of a player with at least one game."""

    def __init__(self, days: Sequence[Day]) -> None:
        self._days, marks, self._over_par = zip(*days, strict=True)
        self._marks = "".join(marks)
        self._games_so_far = list(accumulate(map(len, marks)))

    @property
    def form(self) -> str:
        """The marks of the last games, oldest first."""
        return self._marks[-FORM_GAMES:]

    @property
    def present_streak(self) -> Streak:
        return self._streak(len(self._marks.rstrip(self._marks[-1])), len(self._marks))

    def longest_streak(self, mark: str) -> Streak | None:
        """The first, of several as long."""
        marks, start, end = self._marks, 0, 0
        while (longer := marks.find(mark * (end - start + 1), end)) >= 0:
            broken = marks.find(WON if mark == LOST else LOST, longer)
            start, end = longer, broken if broken >= 0 else len(marks)
        return self._streak(start, end) if end else None

    def _streak(self, start: int, end: int) -> Streak:
        first, last = (self._days[bisect_right(self._games_so_far, n)] for n in (start, end - 1))
        lost = self._marks[start] == LOST
        return Streak(lost, end - start, date.fromordinal(first), date.fromordinal(last))

    def course(self) -> list[Point]:
        """Over par through time. A long career is thinned, but keeps its ends, high and low."""
        totals = list(accumulate(self._over_par))
        step = 1 if len(totals) <= MOST_POINTS else -(-len(totals) // (MOST_POINTS - 3))
        landmarks = (len(totals) - 1, totals.index(max(totals)), totals.index(min(totals)))
        return [
            Point(date.fromordinal(self._days[n]), totals[n] / PAR_UNIT)
            for n in sorted({*range(0, len(totals), step), *landmarks})
        ]
