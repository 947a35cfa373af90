"""The geometry of the charts. Pure; the templates turn it into SVG.

Places are percentages of the plot, so that a chart fills any width while its text keeps its size.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count
from math import ceil, floor

from spoofleague.leagues.calendar import DAY
from standings.records.career import Point
from standings.records.reigns import Reign

MOST_TICKS = 4
THINNEST_REIGN = 0.4


@dataclass(frozen=True)
class Tick:
    at: float
    label: str


@dataclass(frozen=True)
class TimeAxis:
    start: date
    end: date  # included

    def place(self, day: date) -> float:
        """Where a day begins, or the nearer edge if it is off the axis."""
        share = (day - self.start) / (self.end + DAY - self.start)
        return round(100 * min(max(share, 0), 1), 2)

    @property
    def ticks(self) -> list[Tick]:
        """Years, months or days: the longest of which several begin on the axis."""
        years = range(self.start.year, self.end.year + 1)
        marks = self._inside([(date(year, 1, 1), "%Y") for year in years])
        if len(marks) < 2:
            firsts = [date(year, month, 1) for year in years for month in range(1, 13)]
            marks = self._inside([(day, "%b" if day.month > 1 else "%Y") for day in firsts])
        if len(marks) < 2:
            days = [self.start + n * DAY for n in range((self.end - self.start).days + 1)]
            marks = self._inside([(day, f"{day.day} %b") for day in days])
        return marks[:: ceil(len(marks) / MOST_TICKS) or 1]

    def _inside(self, marks: list[tuple[date, str]]) -> list[Tick]:
        """Those with room for a label to their right."""
        return [
            Tick(at, day.strftime(form))
            for day, form in marks
            if day >= self.start and (at := self.place(day)) <= 86
        ]

    def lane(self, reigns: Sequence[Reign]) -> str:
        """A path with a block for each reign, in a box 100 wide and 1 high."""
        blocks = []
        for reign in reigns:
            left = min(self.place(reign.week), 100 - THINNEST_REIGN)
            width = max(self.place(reign.until + DAY) - left, THINNEST_REIGN)
            blocks.append(f"M{left:g} 0h{width:.2f}v1H{left:g}z")
        return "".join(blocks)


@dataclass(frozen=True)
class ParChart:
    line: str  # the points of a polyline, which starts at par
    par: float
    last: tuple[float, float]
    days: list[Tick]
    levels: list[Tick]
    high: Point
    low: Point


def par_chart(course: Sequence[Point]) -> ParChart:
    """Over par is up."""
    high, low = (pick(course, key=lambda point: point.over_par) for pick in (max, min))
    most, least = max(high.over_par, 0.5), min(low.over_par, -0.5)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if (most - least) / step <= MOST_TICKS)
    top, bottom = ceil(most / step) * step, floor(least / step) * step

    def height(over_par: float) -> float:
        return round(100 * (top - over_par) / (top - bottom), 2)

    axis = TimeAxis(course[0].day, course[-1].day)
    points = [(0.0, height(0)), *((axis.place(p.day + DAY), height(p.over_par)) for p in course)]
    levels = [
        Tick(height(level), f"{level:+}".replace("-", "−") if level else "0")
        for level in range(bottom, top + 1, step)
    ]
    line = " ".join(f"{x:g},{y:g}" for x, y in points)
    return ParChart(line, height(0), points[-1], axis.ticks, levels, high, low)


def hundred_coins(chance: float) -> list[tuple[int, int, bool]]:
    """A grid of twenty by five: each coin's column and row, and whether it falls in the chance."""
    return [(n // 5, n % 5, n < round(100 * chance)) for n in range(100)]
