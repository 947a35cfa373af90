"""What the layouts share: picking a row's cells by role, and reading the plain ones."""

from bisect import bisect
from datetime import date, datetime, timedelta

from games.imports.readers.cells import NOBODY, cents, key
from games.imports.readers.dates import LEAP_YEAR, lacks_year, read_when, settle_order
from games.imports.readers.headings import Role
from games.imports.readers.results import NotAGame, Reading, shown
from games.imports.readers.table import NAMING, Table
from games.imports.readers.years import settle_years

# In these a dash is an empty cell. Names, results and people's own words have rules of their own.
_PLAIN = {Role.DATE, Role.TIME, Role.GAME, Role.RANK, Role.KIND, Role.AMOUNT, Role.BOARD_GAME}
RUNS_ON, RAN_ON = ("&", " and", " +"), ("&", "and ", "+ ")
SMALL_HOURS, NOON = 6, 12


class Sheet:
    def __init__(self, table: Table, reading: Reading) -> None:
        self.table, self.reading = table, reading
        self.indexes = {role: [column.index for column in table.having(role)] for role in Role}
        self.dates: list[tuple[int, str, str]] = []  # each new date: its row, its text and its time
        self.halves: set[int] = set()  # rows whose names run on from one to the next
        self._survey()
        if table.having(Role.BOARD_GAME):
            self._leave_out_other_board_games()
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
                    self.table.left_out.add(above)  # it only gives the date of those below
            if text and (text, time := self.cell(cells, Role.TIME)) != (night, clock):
                night, clock = text, time
                self.dates.append((number, night, clock))
            above, cells_above, runs_on = number, cells, any(n.endswith(RUNS_ON) for n in names)
        if undated:
            rows = "1 row has" if undated == 1 else f"{undated:,} rows have"
            self.reading.notices.append(f"{rows} no date, and took the date above.")

    def _leave_out_other_board_games(self) -> None:
        titles = {n: key(self.cell(cells, Role.BOARD_GAME)) for n, cells in self.table.body()}
        if others := {number for number, title in titles.items() if title not in ("", "spoof")}:
            self.table.left_out |= others
            self.reading.notices.append(f"Rows of other board games are left out: {len(others):,}.")
        if len(others) == len(titles):
            self.reading.missing = "No row names Spoof as its board game."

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
        cell = self.cell(cells, Role.AMOUNT)
        if (amount := cents(cell)) is None and cell:
            raise NotAGame(
                f"{shown(cell)} is not a clear amount. Write it like 2.50 or 1200, up to 999999.99."
            )
        return amount
