"""The way in: tells a file's format from its content, and its layout from its columns."""

import re
from dataclasses import replace
from itertools import islice

from games.imports.readers.bgstats import read_bgstats
from games.imports.readers.cells import is_number
from games.imports.readers.columns import read_columns
from games.imports.readers.dates import looks_like_date, looks_like_day
from games.imports.readers.delimited import delimited_rows
from games.imports.readers.encodings import FORMATS, NOT_TEXT, decode
from games.imports.readers.games import read_games
from games.imports.readers.headings import Role, is_seat, role_of
from games.imports.readers.results import Reading, Unreadable, check_count, check_size, shown
from games.imports.readers.scores import SCORES, has_only_scores, names_hold_scores
from games.imports.readers.seats import Seats
from games.imports.readers.sheet import Sheet
from games.imports.readers.table import NAMING, RESULTS, TITLE_ROWS, Table, find_table
from games.imports.readers.totals import TOTALS, read_totals
from games.imports.readers.workbook import workbook_sheets

OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (xls), or one with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "rich text",
}
JSON_START = re.compile(r'\s*+(?:\{|\[\s*+[\[{\]"\d])')
LAYOUTS = (
    "The file needs players and a loser (or a winner), or names in finishing order, or a row "
    "or a column for each player with a result."
)
SEPARATORS = "Part the columns with commas, semicolons, tabs or bars."


def read_file(content: bytes, reading: Reading) -> Reading:
    """What the file holds: no games while a question is open or a column is `missing`."""
    check_size(len(content))
    for start, kind in OTHER_FILES.items():
        if content.startswith(start):
            raise Unreadable(f"This file is {kind}. {FORMATS}")
    if content.startswith(b"PK\x03\x04"):
        if table := _choose_sheet(content, reading):
            _read_table(table, reading)
        return reading
    text, code_pages = decode(content, reading)
    if "\0" in text:
        raise Unreadable(NOT_TEXT)
    if not text.strip():
        raise Unreadable("The file is empty.")
    if re.match(r"\s*+<[?!a-zA-Z]", text):
        raise Unreadable(f"This file is a web page or XML. {FORMATS}")
    if JSON_START.match(text):
        read_bgstats(text, reading)
    else:
        _read_table(find_table(delimited_rows(text)), reading)
    return code_pages.settle() if code_pages else reading


def _choose_sheet(content: bytes, reading: Reading) -> Table | None:
    tables = {name: find_table(rows) for name, rows in workbook_sheets(content).items()}
    if not tables:
        raise Unreadable("The workbook is empty.")
    if len(tables) == 1:
        return tables.popitem()[1]
    dated = [
        name
        for name, table in tables.items()
        if any(any(map(looks_like_day, cells)) for _, cells in islice(table.body(), TITLE_ROWS))
    ]
    headed = [name for name in dated if tables[name].is_headed]
    logs = [name for name in headed if _has_date_heading(tables[name])]
    likely = logs or headed or dated or list(tables)[:1]
    name = reading.ask(
        "sheet",
        "Sheet" if len(likely) == 1 else "Several sheets hold games. Which one is to be imported?",
        {name: shown(name) for name in tables},
        evident=likely[0] if len(likely) == 1 else None,
    )
    if name is None:
        return None
    reading.notices.append(f"Of the workbook’s {len(tables)} sheets, only {shown(name)} is read.")
    return tables[name]


def _has_date_heading(table: Table) -> bool:
    """In a leaderboard, "Played" heads a count and not a date."""
    _, first = next(table.body())
    cells = zip(table.header, first, strict=False)
    return any(role_of(heading) is Role.DATE and len(cell) > 4 for heading, cell in cells)


def _read_table(table: Table, reading: Reading) -> None:
    if next(table.body(), None) is None:
        raise Unreadable("There are no games in the file: no row follows the header.")
    if not table.header and table.header_row:
        reading.notices.append(f"Everything down to row {table.header_row} is taken as a title.")
    read_columns(table, reading)
    if not table.has_row_per_player(reading.known_names):
        check_count(table.rows_sampled)
    if table.having(*TOTALS):
        read_totals(table, reading)
        return
    reading.missing = _beyond_asking(table)
    if reading.missing:
        reading.questions = [
            question if question.answer else replace(question, answer=Role.IGNORE.value)
            for question in reading.questions
        ]
    elif not reading.open_questions:
        reading.missing = _missing(table, reading)
    if not reading.missing and not reading.open_questions:
        read_games(Seats(Sheet(table, reading)))


def _beyond_asking(table: Table) -> str:
    """What the file lacks, whatever the columns that are in doubt may hold."""
    if table.having(Role.DATE):
        may_name_loser = table.having(None) and table.having(Role.PLAYERS)
        return SCORES if has_only_scores(table) and not may_name_loser else ""
    if separator := _other_separator(table):
        return f"The file seems to have {shown(separator)} between its columns. {SEPARATORS}"
    if len(table.columns) == 1:
        return f"The file has one column. {SEPARATORS}"
    cause = "No column holds dates such as 2026-03-31."
    for column in table.columns:
        if role_of(column.heading) is Role.DATE and column.values:
            cause = f"{column.title}, has {shown(column.values[0])} and no date like 2026-03-31."
    return (
        f"{cause} Games need dates, to count in their weeks. If you have none, totals can be "
        "carried over instead: import a sheet headed Player, Wins, Losses."
    )


def _other_separator(table: Table) -> str:
    """What parts a date from the rest of its cell, where no heading calls that cell a date."""
    cells = (c.values[-1][:200] for c in table.columns if c.values and not role_of(c.heading))
    for cell in cells:
        for mark in sorted(re.findall(r" ?[^\w\s]+ ?", cell), key=len, reverse=True):
            if any(map(looks_like_date, cell.split(mark))):
                return mark.strip()
    return ""


def _missing(table: Table, reading: Reading) -> str:
    if len(table.having(Role.DATE)) > 1:
        return "Two columns are marked as the date. Leave one out."
    seats = table.having(Role.PLAYERS, Role.PLACE, Role.MARK)
    if not seats and not (table.having(Role.LOSER) and table.having(Role.WINNER)):
        return f"No column holds the players. {LAYOUTS}"
    seated = set().union(*(column.names for column in seats))
    results = table.having(Role.LOSER, Role.WINNER)
    if not results and not table.has_row_per_player(reading.known_names):  # where 1 means yes
        results = [c for c in table.having(Role.RESULT, Role.LOST) if role_of(c.heading) in NAMING]
    numbered = (c for c in results if c.mostly(lambda cell: is_number(cell) or is_seat(cell)))
    if seats and (column := next((c for c in numbered if not c.names & seated), None)):
        return (
            f"{column.title}, holds seat numbers such as {shown(column.values[0])} where names "
            "belong. Write the player’s name there for each game."
        )
    has_result = table.having(*RESULTS)
    if names_hold_scores(table, reading):
        cause = (
            "The names have numbers beside them. Take those out, or say that they are part of "
            "the names (numbered_names=names)."
        )
        return f"{cause} They look like scores." if has_result else f"{cause} {SCORES}"
    if len(seats) == 1 and not has_result and not seats[0].holds_lists(reading.known_names):
        if any(column.mostly(is_number) for column in table.having(Role.IGNORE, Role.SCORE)):
            return SCORES
        return f"Each row has one name, and no column says who lost. {LAYOUTS}"
    return ""
