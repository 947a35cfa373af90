"""The years of dates that were written with none."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from itertools import pairwise

from games.imports.readers.dates import LEAP_YEAR, lacks_year, read_when
from games.imports.readers.results import NotAGame, Reading, shown
from spoofleague.leagues.calendar import FIRST_DAY

YEAR = 366  # days
_NEAR = 90  # days: rows this close are weeks apart, and not most of a year


def settle_years(
    cells: Iterable[tuple[int, str]], order: str | None, reading: Reading
) -> dict[int, int]:
    """The year of each row in `cells`. A person gives the first, and the rest follow from it."""
    yearless = [(number, text) for number, text in cells if lacks_year(text)]
    choices = range(datetime.now(reading.zone).year, FIRST_DAY.year - 1, -1)
    answer = reading.ask(
        "year",
        f"The dates have no year. In which year was {shown(yearless[0][1])}, "
        f"in row {yearless[0][0]}?",
        {str(year): str(year) for year in choices},
    )
    if answer is None or reading.open_questions:
        return {}
    days = {}
    for number, text in yearless:
        with suppress(NotAGame):
            when = read_when(text, order, reading.zone, year=LEAP_YEAR)
            days[number] = (date(LEAP_YEAR, when.month, when.day) - date(LEAP_YEAR, 1, 1)).days
    turns = _new_years(list(days.values()))
    years = {number: int(answer) + turn for number, turn in zip(days, turns, strict=False)}
    if later := next((row for row in years if years[row] != int(answer)), None):
        last = max(years)
        reading.notices.append(
            f"The year turns to {years[later]} at row {later}. The last date, in row {last}, "
            f"is taken to be in {years[last]}."
        )
    return dict.fromkeys((number for number, _ in yearless), int(answer)) | years


def _new_years(days: list[int]) -> list[int]:
    """How many years each day is from the first, in a sheet that may run either way.

    A short step is taken as it is, so a row that is a little out of order turns no year. A long
    one goes the way that most steps go.
    """
    steps = [after - before for before, after in pairwise(days)]
    shortest = [(step + YEAR // 2) % YEAR - YEAR // 2 for step in steps]
    likely = [s if abs(s) <= _NEAR else step for s, step in zip(shortest, steps, strict=True)]
    runs_back = sum(step < 0 for step in likely) > sum(step > 0 for step in likely)
    turns = [0]
    for step, meant in zip(steps, likely, strict=True):
        if abs(meant) > _NEAR:
            meant = step % (-YEAR if runs_back else YEAR)
        turns.append(turns[-1] + (meant - step) // YEAR)
    return turns
