"""Finds a table's header and works out what each column holds."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import dropwhile, islice

from games.importing.readers.cells import is_nobody, key, looks_like_note, split_names
from games.importing.readers.dates import looks_like_date, looks_like_time
from games.importing.readers.headings import LABELS, Role, is_verdict, place_of, role_of
from games.importing.readers.reading import MAX_GAMES, Reading, Row, Rows, shown
from games.importing.readers.workbook import column_letters

TITLE_ROWS = 30
NAMING = {Role.PLAYERS, Role.LOSER, Role.WINNER, Role.PLACE}
REPEATABLE = {Role.PLAYERS, Role.PLACE, Role.NOTE, Role.IGNORE}
SAMPLE = 500  # values of each column, from wherever in the file they are
OPTIONS = {role.value: label for role, label in LABELS.items()}


@dataclass
class Column:
    index: int
    heading: str
    values: list[str] = field(default_factory=list)
    role: Role | None = None
    follows_gap: bool = False  # filled in a row in which the column before it is empty

    @property
    def title(self) -> str:
        letters = f"Column {column_letters(self.index + 1)}"
        return f"{letters}, {shown(self.heading, 30)}" if self.heading else letters

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(value)) for value in self.values) >= max(len(self.values), 1)

    @cached_property
    def names(self) -> set[str]:
        return {key(name) for value in self.values for name in split_names(value[:200])}


@dataclass
class Table:
    rows: Rows
    header: list[str]
    header_row: int  # or the last row of the title, if there is no header
    columns: list[Column] = field(default_factory=list)
    rows_sampled: int = 0  # all of them, up to one more than the most games that a file may hold

    def body(self) -> Iterator[Row]:
        """The rows under the header, less repeats of it where two files were joined."""
        below = dropwhile(lambda row: row[0] <= self.header_row, self.rows())
        return (row for row in below if row[1] != self.header)

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    @property
    def is_headed(self) -> bool:
        return _heading_count(self.header) > 0


def find_table(rows: Rows) -> Table:
    top = list(islice(rows(), TITLE_ROWS))
    if headed := [row for row in top if _heading_count(row[1])]:
        number, header = max(headed, key=lambda row: (_heading_count(row[1]), -row[0]))
        return Table(rows, header, number)
    widths = [sum(map(bool, cells)) for _, cells in top]
    first = next(
        (
            position
            for position, (_, cells) in enumerate(top)
            if widths[position] > 2 and any(map(looks_like_date, cells))
        ),
        0,
    )
    # Rows just above that hold a number are games gone wrong, and must be reported as such.
    while first and widths[first - 1] > 2 and re.search(r"\d\D\d", " ".join(top[first - 1][1])):
        first -= 1
    if not first:
        return Table(rows, [], 0)
    number, above = top[first - 1]
    return Table(rows, above if widths[first - 1] > 2 else [], number)


def _heading_count(cells: list[str]) -> int:
    """How many headings a row has, if it reads as a header at all."""
    roles = [role_of(cell) for cell in cells if cell and not cell.isdigit()]
    known = [role for role in roles if role]
    if len(known) < 2 or not NAMING.intersection(known) or any(map(looks_like_date, cells)):
        return 2 * (known == [Role.DATE] and len(roles) == 1 and {"1", "2"} <= set(cells))
    return len(known)


def read_columns(table: Table, reading: Reading) -> None:
    """Give each column a role: the person's, or the one that its heading and values show."""
    _sample(table)
    seats = [c for c in table.columns if role_of(c.heading) in (Role.PLAYERS, Role.PLACE)]
    seated = set().union(*(column.names for column in seats))
    for column in table.columns:
        column.role = _by_heading(column, seated)
    for column in table.columns:
        if (answer := reading.answers.get(f"column_{column.index + 1}")) in OPTIONS:
            column.role = Role(answer)
    _by_values(table, reading)
    taken: set[Role] = set()
    # A form's own timestamp gives way to the date that people entered.
    for column in sorted(table.columns, key=lambda column: "stamp" in column.heading.lower()):
        if column.role in taken and f"column_{column.index + 1}" not in reading.answers:
            column.role = None if column.role in NAMING else Role.IGNORE
        if column.role and column.role not in REPEATABLE:
            taken.add(column.role)
    for column in table.columns:
        examples = tuple(islice(dict.fromkeys(shown(value, 30) for value in column.values), 3))
        text = column.title if column.role else f"{column.title}: what does it hold?"
        answer = reading.ask(f"column_{column.index + 1}", text, OPTIONS, column.role, examples)
        column.role = Role(answer) if answer else None
    if ignored := [column.title for column in table.having(Role.IGNORE) if column.values]:
        reading.notices.append(f"Left out: {'; '.join(ignored)}.")


def _sample(table: Table) -> None:
    columns = [Column(index, heading) for index, heading in enumerate(table.header)]
    hungry = list(columns)
    for _, cells in islice(table.body(), MAX_GAMES + 1):
        table.rows_sampled += 1
        for index in range(len(columns), len(cells)):
            columns.append(Column(index, ""))
            hungry.append(columns[-1])
        hungry = [column for column in hungry if len(column.values) < SAMPLE]
        for column in hungry:
            if column.index < len(cells) and not is_nobody(cells[column.index]):
                column.values.append(cells[column.index])
                column.follows_gap |= column.index > 0 and is_nobody(cells[column.index - 1])
    table.columns = [column for column in columns if column.values or role_of(column.heading)]


def _by_heading(column: Column, seated: set[str]) -> Role | None:
    """The heading's role, where the values bear it out."""
    role = role_of(column.heading)
    if not column.values:
        return role if role in {*NAMING, Role.DATE, Role.STAKE, Role.NOTE} else Role.IGNORE
    words = {value.casefold() for value in column.values}
    if role in (Role.DATE, Role.TIME):
        if any(map(looks_like_date, column.values)):
            return Role.DATE
        return Role.TIME if column.mostly(looks_like_time) else None
    if role in (Role.LOSER, Role.WINNER) and all(map(is_verdict, words)) and not words & seated:
        return Role.LOST if role is Role.LOSER else Role.RESULT
    if role is Role.RESULT and column.mostly(_is_number) and not all(map(is_verdict, words)):
        return Role.RANK
    if role is Role.RESULT and not column.mostly(is_verdict):
        return None
    if role is Role.RANK and not column.mostly(place_of):
        return None
    if role is Role.AMOUNT and not column.mostly(_is_number):
        return Role.IGNORE
    if role in (Role.GAME, Role.BOARD_GAME) and "spoof" in words:
        return Role.BOARD_GAME
    if role is Role.BOARD_GAME or (role is Role.KIND and not words & {"forfeit", "prize"}):
        return Role.IGNORE
    if role is Role.PLAYERS and len(words) < 10 and all(map(_is_head_count, words)):
        return Role.IGNORE
    return role


def _by_values(table: Table, reading: Reading) -> None:
    """Columns that no heading explains. One left with no role becomes a question."""
    unexplained = [column for column in table.columns if column.role is None]
    wordy = []
    for column in unexplained:
        is_free = not (table.is_headed and column.heading)
        if column.mostly(looks_like_date):
            column.role = Role.IGNORE if table.having(Role.DATE) else Role.DATE
        elif column.mostly(looks_like_time) and column.mostly(_is_clock) and is_free:
            column.role = Role.TIME
        elif column.mostly(_is_number) or column.mostly(_is_weekday):
            column.role = Role.IGNORE
        elif all(map(is_verdict, column.values)):
            column.role = Role.IGNORE if table.is_headed else Role.RESULT
        else:
            wordy.append(column)
    if not table.is_headed and len(table.having(Role.RESULT)) == len(wordy) == 1:
        wordy.pop().role = Role.PLAYERS
        if numbers := [c for c in table.having(Role.IGNORE) if c.mostly(_is_number)]:
            numbers[0].role = Role.GAME
    named = [*table.having(*NAMING), *wordy] if wordy else []
    columns_naming = Counter(name for column in named for name in column.names)
    for column in wordy:
        names = reading.known_names.union(n for n in column.names if columns_naming[n] > 1)
        column.role = _role_of_words(column, table, names)


def _role_of_words(column: Column, table: Table, names: frozenset[str]) -> Role | None:
    own = column.names
    is_familiar = 2 * len(own & names) >= len(own)
    is_list = column.mostly(lambda value: len(split_names(value[:200], names)) > 1)
    places = table.having(Role.PLACE)
    if table.is_headed:
        if column.heading:
            # Names under an unknown heading may be the scorer's, or the ones that are missing.
            has_result = table.having(Role.LOSER, Role.WINNER, Role.RESULT, Role.LOST, Role.RANK)
            is_complete = has_result and table.having(Role.PLAYERS) and not is_list
            return None if is_familiar and not is_complete else Role.IGNORE
        if not is_familiar:
            return Role.NOTE if not places or _reads_as_notes(column, places[0]) else None
        return Role.PLACE if places and not column.follows_gap else Role.IGNORE
    if own & names and is_list and not places:
        return Role.PLAYERS
    if table.having(Role.PLAYERS):
        return None if is_familiar else Role.NOTE  # the loser or the winner: only a person knows
    if len(places) < 2:
        return Role.PLACE if is_familiar or len(own) > 1 or len(column.values) < 4 else None
    if not is_familiar and _reads_as_notes(column, places[0]):
        return Role.NOTE
    return Role.PLACE if own & names and not column.follows_gap else None


def _reads_as_notes(column: Column, names: Column) -> bool:
    """Sentences, or small letters where the names have capitals."""
    has_capitals = names.mostly(lambda name: name[0].isupper())
    return column.mostly(
        lambda value: (
            looks_like_note(value)
            or (has_capitals and " " in value and value.split()[-1].islower())
        )
    )


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[#$£€+-]?[\d.,]+ ?[%€]?", cell))


def _is_clock(cell: str) -> bool:
    return not _is_number(cell)  # with no heading, 21.30 may as well be money


def _is_head_count(cell: str) -> bool:
    return len(cell) == 1 and cell.isdigit()


def _is_weekday(cell: str) -> bool:
    return bool(
        re.fullmatch(r"(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?", cell.lower())
    )
