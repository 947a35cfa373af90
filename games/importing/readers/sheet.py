"""What the layouts share: picking a row's cells by role, and reading the plain ones."""

import re
from bisect import bisect
from collections.abc import Iterator
from datetime import date, datetime, timedelta

from games.importing.readers.cells import NOBODY, key
from games.importing.readers.dates import LEAP_YEAR, lacks_year, read_when, settle_order
from games.importing.readers.headings import Role
from games.importing.readers.reading import NotAGame, Reading, Row, shown
from games.importing.readers.table import NAMING, Table
from games.importing.readers.years import settle_years

AMOUNT = re.compile(r"[$£€]? ?([0-9]{1,6})(?:[.,]([0-9]{1,2}))? ?€?")
# In these a dash is an empty cell. Names, results and people's own words have rules of their own.
_PLAIN = {Role.DATE, Role.TIME, Role.GAME, Role.RANK, Role.KIND, Role.AMOUNT, Role.BOARD_GAME}
RUNS_ON, RAN_ON = ("&", " and", " +"), ("&", "and ", "+ ")
SMALL_HOURS, NOON = 6, 12


class Sheet:
    def __init__(self, table: Table, reading: Reading) -> None:
        self.table, self.reading = table, reading
        self.indexes = {role: [column.index for column in table.having(role)] for role in Role}
        self.dates: list[tuple[int, str, str]] = []  # each new date: its row, its text and its time
        self.night_titles: set[int] = set()  # rows that only give the date of those below
        self.halves: set[int] = set()  # rows whose names run on from one to the next
        self._survey()
        # Among dates that have a year, one that has none is a bad row.
        days = [value for column in table.having(Role.DATE) for value in column.values]
        is_yearless = 2 * sum(map(lacks_year, days)) > len(days)
        dates = [(number, text) for number, text, _ in self.dates]
        self.date_order = settle_order(dates, reading, LEAP_YEAR if is_yearless else None)
        self.years = settle_years(dates, self.date_order, reading) if is_yearless else {}

    def _survey(self) -> None:
        """Find what no row shows by itself."""
        naming = [column.index for column in self.table.having(*NAMING)]
        undated, night, clock, above, cells_above, runs_on = 0, "", "", 0, [""], False
        for number, cells in self.table.body():
            text = self.cell(cells, Role.DATE)
            names = [cells[index] for index in naming if index < len(cells)]
            if text in ("", night) and (runs_on or any(n.startswith(RAN_ON) for n in names)):
                self.halves |= {above, number}
            elif not text and night:
                undated += 1
                if list(filter(None, cells_above)) == [night]:
                    self.night_titles.add(above)
            if text and (text, time := self.cell(cells, Role.TIME)) != (night, clock):
                night, clock = text, time
                self.dates.append((number, night, clock))
            above, cells_above, runs_on = number, cells, any(n.endswith(RUNS_ON) for n in names)
        if undated:
            rows = "1 row has" if undated == 1 else f"{undated:,} rows have"
            self.reading.notices.append(f"{rows} no date, and took the date above.")

    def rows(self) -> Iterator[Row]:
        rows = self.table.body()
        if self.night_titles:
            rows = (row for row in rows if row[0] not in self.night_titles)
        if self.indexes[Role.BOARD_GAME]:
            rows = (row for row in rows if self.is_spoof(row[1]))
        return rows

    def is_spoof(self, cells: list[str]) -> bool:
        return key(self.cell(cells, Role.BOARD_GAME) or "spoof") == "spoof"

    def cell(self, cells: list[str], role: Role) -> str:
        indexes = self.indexes[role]
        if len(indexes) > 1:
            return "\n".join(cells[index] for index in indexes if index < len(cells)).strip()
        if not indexes or indexes[0] >= len(cells):
            return ""
        cell = cells[indexes[0]]
        return "" if len(cell) < 5 and cell.lower() in NOBODY and role in _PLAIN else cell

    def when(self, cells: list[str], row: int = 0) -> date | datetime:
        """A row with no date has that of the row above, and its own time if any."""
        text, clock = self.cell(cells, Role.DATE), self.cell(cells, Role.TIME)
        order, zone = self.date_order, self.reading.zone
        if (text and not self.years) or not (found := bisect(self.dates, row, key=lambda d: d[0])):
            return read_when(text, order, zone, clock)
        number, night, first_clock = self.dates[found - 1]
        first = read_when(night, order, zone, first_clock, self.years.get(number))
        if text:
            return first
        if not isinstance(first, datetime):
            return read_when(first.isoformat(), order, zone, clock)
        when = read_when(first.date().isoformat(), order, zone, clock)
        is_past_midnight = isinstance(when, datetime) and when.hour < SMALL_HOURS
        if is_past_midnight and first.hour >= NOON and first.date() < date.max:
            return when + timedelta(days=1)
        return when

    def kind(self, cells: list[str]) -> str:
        """Forfeit, prize or, where the file does not say, nothing."""
        kind = self.cell(cells, Role.KIND)
        if kind.casefold() not in ("", "forfeit", "prize"):
            raise NotAGame(f"The kind of game must be forfeit or prize, not {shown(kind)}.")
        return kind.casefold()

    def amount_cents(self, cells: list[str]) -> int | None:
        if not (cell := self.cell(cells, Role.AMOUNT)):
            return None
        if not (amount := AMOUNT.fullmatch(cell)):
            raise NotAGame(f"{shown(cell)} is not an amount. Write it like 2.50.")
        return int(amount[1] + (amount[2] or "").ljust(2, "0"))

    def ask_about_joined(self, example: str) -> str | None:
        """Is "A/B", where one name belongs, a team or a name? Until told, it is a bad row."""
        return self.reading.ask(
            "joined_names",
            f"A cell such as {shown(example)}, where one name belongs",
            {"bad": "Is a bad row", "several": "Is several players", "one": "Is one player’s name"},
            evident="bad",
        )
