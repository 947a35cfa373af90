"""A league's games as rows, in the form that the importer reads back."""

import codecs
import csv
from collections.abc import Iterator
from decimal import Decimal
from typing import IO

from games.book.amounts import amount_of
from games.book.queries import live_games
from games.imports.readers.cells import guard, join_names
from games.models import Kind
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of

HEADER = ("played_at", "kind", "players", "loser", "winner", "stake", "amount", "note", "id")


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


def write_csv(league: League, file: IO[bytes]) -> None:
    sheet = csv.writer(codecs.getwriter("utf-8-sig")(file))  # Excel needs the mark to read UTF-8
    sheet.writerow(HEADER)
    sheet.writerows([guard(str(cell)) for cell in row] for row in game_rows(league))
