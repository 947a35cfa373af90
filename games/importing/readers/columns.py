"""Works out what each column of a table holds."""

import re
from collections import Counter
from itertools import islice

from games.importing.readers.cells import is_number, looks_like_note
from games.importing.readers.dates import (
    lacks_year,
    looks_like_date,
    looks_like_day,
    looks_like_time,
)
from games.importing.readers.headings import LABELS, Role, is_verdict, place_of, role_of
from games.importing.readers.marks import find_marks, role_beside_marks
from games.importing.readers.reading import Reading, shown
from games.importing.readers.scores import as_place, find_scores, holds_scores
from games.importing.readers.table import NAMING, Column, Table, sample_columns
from games.importing.readers.totals import TOTALS, find_totals

REPEATABLE = {Role.PLAYERS, Role.PLACE, Role.MARK, Role.SCORE, Role.NOTE, Role.IGNORE}
OPTIONS = {role.value: label for role, label in LABELS.items()}


def read_columns(table: Table, reading: Reading) -> None:
    """Give each column a role: the person's, or the one that its heading and values show."""
    sample_columns(table)
    seats = [c for c in table.columns if role_of(c.heading) in (Role.PLAYERS, Role.PLACE)]
    seated = set().union(*(column.names for column in seats))
    for column in table.columns:
        column.role = _by_heading(column, seated)
    _find_days_with_no_year(table)
    if not find_totals(table):
        find_marks(table, reading.known_names)
    for column in table.columns:
        if (answer := reading.answers.get(column.question)) in OPTIONS:
            column.role = Role(answer)
    _by_values(table, reading)
    find_scores(table, reading)
    taken: set[Role] = set()
    # A form's own timestamp gives way to the date that people entered.
    for column in sorted(table.columns, key=lambda column: "stamp" in column.heading.lower()):
        if column.role in taken and column.question not in reading.answers:
            column.role = None if column.role in {*NAMING, *TOTALS} else Role.IGNORE
        if column.role and column.role not in REPEATABLE:
            taken.add(column.role)
    for column in table.columns:
        examples = tuple(islice(dict.fromkeys(shown(value, 30) for value in column.values), 3))
        text = column.title if column.role else f"{column.title}: what does it hold?"
        answer = reading.ask(column.question, text, OPTIONS, column.role, examples)
        column.role = Role(answer) if answer else None
    if ignored := [c.title for c in table.having(Role.IGNORE, Role.SCORE) if c.values]:
        reading.notices.append(f"Left out: {'; '.join(ignored)}.")
    if table.sums:
        reading.notices.append(f"Rows that add up the others are left out: {len(table.sums):,}.")


def _find_days_with_no_year(table: Table) -> None:
    """They are the dates only if no column has better ones."""
    if table.having(Role.DATE) or any(column.mostly(looks_like_date) for column in table.columns):
        return
    headed = [c for c in table.columns if role_of(c.heading) is Role.DATE and c.mostly(lacks_year)]
    for column in (headed or [c for c in table.having(None) if c.mostly(looks_like_day)])[:1]:
        column.role = Role.DATE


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
    if role is Role.RESULT and column.mostly(is_number) and not all(map(is_verdict, words)):
        return Role.RANK if all(map(as_place, filter(is_number, words))) else Role.SCORE
    if role is Role.RESULT and not column.mostly(is_verdict):
        return None
    if role is Role.RANK and not column.mostly(place_of):
        return None
    if role is Role.AMOUNT and not column.mostly(is_number):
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
        elif holds_scores(column):
            column.role = Role.SCORE
        elif column.mostly(looks_like_time) and column.mostly(_is_clock) and is_free:
            column.role = Role.TIME
        elif table.having(Role.MARK):
            column.role = role_beside_marks(column, table)
        elif column.mostly(is_number) or column.mostly(_is_weekday):
            column.role = Role.IGNORE
        elif all(map(is_verdict, column.values)):
            column.role = Role.IGNORE if table.is_headed else Role.RESULT
        else:
            wordy.append(column)
    if not table.is_headed and len(table.having(Role.RESULT)) == len(wordy) == 1:
        wordy.pop().role = Role.PLAYERS
        if numbers := [c for c in table.having(Role.IGNORE) if c.mostly(is_number)]:
            numbers[0].role = Role.GAME
    named = [*table.having(*NAMING), *wordy] if wordy else []
    columns_naming = Counter(name for column in named for name in column.names)
    for column in wordy:
        names = reading.known_names.union(n for n in column.names if columns_naming[n] > 1)
        column.role = _role_of_words(column, table, names)


def _role_of_words(column: Column, table: Table, names: frozenset[str]) -> Role | None:
    own = column.names
    is_familiar = 2 * len(own & names) >= len(own)
    is_list = column.holds_lists(names)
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


def _is_clock(cell: str) -> bool:
    return not is_number(cell)  # with no heading, 21.30 may as well be money


def _is_head_count(cell: str) -> bool:
    return len(cell) == 1 and cell.isdigit()


def _is_weekday(cell: str) -> bool:
    return bool(
        re.fullmatch(r"(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?", cell.lower())
    )
