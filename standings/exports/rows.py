"""A league's games as rows, in the form that the importer reads back."""

import csv
import io
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

from games.book.amounts import amount_of
from games.book.queries import live_games
from games.imports.readers.cells import guard, join_names
from games.models import Kind
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of

HEADER = ("played_at", "kind", "players", "loser", "winner", "stake", "amount", "note", "id")
ROWS_A_CHUNK = 500


def game_rows(league: League) -> Iterator[tuple[str | Decimal, ...]]:
    """Oldest first. A time keeps its offset and microseconds, by which a crown may be decided."""
    fields = ("played_at", "kind", "lineup", "decided", "stake", "amount_cents", "note", "uuid")
    games = live_games(league).order_by("played_at", "pk").values_list(*fields).iterator()
    names, zone = roster_of(league).names, league.calendar.zone
    for played_at, kind, lineup, decided, stake, cents, note, uuid in games:
        yield (
            played_at.astimezone(zone).isoformat(),
            kind,
            join_names(names[player] for player in lineup),
            *(("", names[decided]) if kind == Kind.PRIZE else (names[decided], "")),
            stake,
            amount_of(cents) or "",
            note,
            str(uuid),
        )


def csv_chunks(league: League) -> Iterator[bytes]:
    yield f"\ufeff{','.join(HEADER)}\r\n".encode()  # Excel needs the mark to read UTF-8
    rows = game_rows(league)
    while chunk := list(islice(rows, ROWS_A_CHUNK)):
        text = io.StringIO()
        csv.writer(text).writerows([guard(str(cell)) for cell in row] for row in chunk)
        yield text.getvalue().encode()
