"""The way in: tells a file's format from its content, and its layout from its columns."""

import re
from dataclasses import replace
from itertools import islice

from games.importing.readers.bgstats import read_bgstats
from games.importing.readers.cells import is_number
from games.importing.readers.columns import read_columns
from games.importing.readers.dates import looks_like_day
from games.importing.readers.decoding import FORMATS, decode
from games.importing.readers.delimited import delimited_rows
from games.importing.readers.gathering import read_games
from games.importing.readers.headings import Role, role_of
from games.importing.readers.reading import Reading, Unreadable, check_count, check_size, shown
from games.importing.readers.scores import SCORES, has_only_scores, names_hold_scores
from games.importing.readers.seats import Seats
from games.importing.readers.sheet import Sheet
from games.importing.readers.table import TITLE_ROWS, Table, find_table
from games.importing.readers.totals import TOTALS, read_totals
from games.importing.readers.workbook import workbook_sheets

OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (xls), or one with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed with gzip",
    b"{\\rtf": "rich text",
    b"SQLite format": "a database",
}
JSON_START = re.compile(r'\s*+(?:\{|\[\s*+[\[{\]"\d])')
LAYOUTS = (
    "The file needs players and a loser (or a winner), or names in finishing order, or a row "
    "or a column for each player with a result."
)


def read_file(content: bytes, reading: Reading) -> Reading:
    """Fill in `reading`. It gets no games while a question is open or a column is `missing`."""
    check_size(len(content))
    for start, kind in OTHER_FILES.items():
        if content.startswith(start):
            raise Unreadable(f"This file is {kind}. {FORMATS}")
    if content.startswith(b"PK\x03\x04"):
        if table := _choose_sheet(content, reading):
            _read_table(table, reading)
    elif (text := decode(content, reading)) is not None:
        if not text.strip():
            raise Unreadable("The file is empty.")
        if JSON_START.match(text):
            read_bgstats(text, reading)
        elif re.match(r"\s*+<[?!a-zA-Z]", text):
            raise Unreadable(f"This file is a web page or XML. {FORMATS}")
        else:
            _read_table(find_table(delimited_rows(text)), reading)
    reading.skipped.sort(key=lambda skipped: skipped.row)
    return reading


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
    if reading.missing or reading.open_questions:
        return
    sheet = Sheet(table, reading)
    read_games(Seats(sheet))
    if reading.missing or reading.open_questions:
        return
    if table.having(Role.BOARD_GAME) and (
        others := sum(not sheet.is_spoof(cells) for _, cells in table.body())
    ):
        reading.notices.append(f"Rows of other board games are left out: {others:,}.")
        if not reading.games and not reading.skipped:
            reading.missing = "No row names Spoof as its board game."


def _beyond_asking(table: Table) -> str:
    """What the file lacks, whatever the columns that are in doubt may hold."""
    if table.having(Role.DATE):
        may_name_loser = table.having(None) and table.having(Role.PLAYERS)
        return SCORES if has_only_scores(table) and not may_name_loser else ""
    if len(table.columns) == 1:
        return "The file has one column. Part its columns with commas, semicolons, tabs or bars."
    cause = "No column holds dates such as 2026-03-31."
    for column in table.columns:
        if role_of(column.heading) is Role.DATE and column.values:
            cause = f"{column.title}, has {shown(column.values[0])} and no date like 2026-03-31."
    return (
        f"{cause} Games need dates, to count in their weeks. If you have none, totals can be "
        "carried over instead: import a sheet headed Player, Wins, Losses."
    )


def _missing(table: Table, reading: Reading) -> str:
    if len(table.having(Role.DATE)) > 1:
        return "Two columns are marked as the date. Leave one out."
    seats = table.having(Role.PLAYERS, Role.PLACE, Role.MARK)
    if not seats and not (table.having(Role.LOSER) and table.having(Role.WINNER)):
        return f"No column holds the players. {LAYOUTS}"
    has_result = table.having(Role.LOSER, Role.WINNER, Role.RESULT, Role.LOST, Role.RANK)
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
