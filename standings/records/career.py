"""A player's games in order, day by day: their form, streaks and over par. Pure."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import accumulate
from math import ceil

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
    def __init__(self, days: Sequence[Day]) -> None:
        self._days = days
        self._marks = "".join(marks for _, marks, _ in days)
        self._games_so_far = list(accumulate(len(marks) for _, marks, _ in days))
        self.form = self._marks[-FORM_GAMES:]  # oldest first
        self.longest_winning_streak = self._longest(self._marks.split(LOST))
        self.longest_losing_streak = self._longest(self._marks.split(WON))

    @property
    def present_streak(self) -> Streak | None:
        marks = self._marks
        return self._streak(len(marks.rstrip(marks[-1])), len(marks)) if marks else None

    def _longest(self, runs: list[str]) -> Streak | None:
        """The first, of several as long."""
        run = max(runs, key=len)
        start = self._marks.index(run)
        return self._streak(start, start + len(run)) if run else None

    def _streak(self, start: int, end: int) -> Streak:
        first, last = (self._days[bisect_right(self._games_so_far, n)][0] for n in (start, end - 1))
        lost = self._marks[start] == LOST
        return Streak(lost, end - start, date.fromordinal(first), date.fromordinal(last))

    def over_par_through_time(self) -> list[Point]:
        """A long career is thinned, but keeps its ends, high and low."""
        totals = list(accumulate(over_par for _, _, over_par in self._days))
        if not totals:
            return []
        step = 1 if len(totals) <= MOST_POINTS else ceil(len(totals) / (MOST_POINTS - 3))
        landmarks = (len(totals) - 1, totals.index(max(totals)), totals.index(min(totals)))
        return [
            Point(date.fromordinal(self._days[n][0]), totals[n] / PAR_UNIT)
            for n in sorted({*range(0, len(totals), step), *landmarks})
        ]
