"""What the layouts share: picking a row's cells by role, and reading the plain ones."""

import re
from collections.abc import Iterator
from datetime import date, datetime

from games.importing.readers.cells import key
from games.importing.readers.columns import Table
from games.importing.readers.dates import read_when, settle_order
from games.importing.readers.headings import Role
from games.importing.readers.reading import NotAGame, Reading, Row, shown

AMOUNT = re.compile(r"[$£€]? ?([0-9]{1,6})(?:[.,]([0-9]{1,2}))? ?€?")


class Sheet:
    def __init__(self, table: Table, reading: Reading) -> None:
        self.table, self.reading = table, reading
        self.indexes = {role: [column.index for column in table.having(role)] for role in Role}
        dates = ((number, self.cell(cells, Role.DATE)) for number, cells in self.rows())
        self.date_order = settle_order(dates, reading)

    def rows(self) -> Iterator[Row]:
        if not self.indexes[Role.BOARD_GAME]:
            return self.table.body()
        return (row for row in self.table.body() if self.is_spoof(row[1]))

    def is_spoof(self, cells: list[str]) -> bool:
        return key(self.cell(cells, Role.BOARD_GAME) or "spoof") == "spoof"

    def cell(self, cells: list[str], role: Role) -> str:
        indexes = self.indexes[role]
        if len(indexes) > 1:
            return "\n".join(cells[index] for index in indexes if index < len(cells)).strip()
        return cells[indexes[0]] if indexes and indexes[0] < len(cells) else ""

    def when(self, cells: list[str]) -> date | datetime:
        day, clock = self.cell(cells, Role.DATE), self.cell(cells, Role.TIME)
        return read_when(day, self.date_order, self.reading.zone, clock)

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
