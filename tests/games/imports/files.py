"""The made-up sample files, the five games that they share, and ways to write more."""

import io
from pathlib import Path

import openpyxl
from django.core.files.uploadedfile import SimpleUploadedFile

from games.imports.readers.files import read_file
from games.imports.readers.results import Reading
from spoofleague.leagues.roster import roster_of
from spoofleague.leagues.text import name_key

SAMPLES = Path(__file__).parent / "samples"
SAME_FIVE_GAMES = [
    "players-and-loser.csv",
    "finishing-order.csv",
    "no-header.csv",
    "row-per-player.csv",
    "from-excel-europe.csv",
    "bg-stats.json",
]
THEIR_RECORDS = {"Ash": (4, 2), "Bo": (4, 1), "Di": (2, 0), "Zoë": (4, 2)}
FIVE_GAMES = [
    ("2026-03-02", "ash bo zoë", "zoë"),
    ("2026-03-02", "ash bo zoë", "zoë"),
    ("2026-03-04", "ash zoë", "ash"),
    ("2026-03-17", "ash bo di zoë", "ash"),
    ("2026-03-18", "bo di", "bo"),
]


def sample(name):
    return (SAMPLES / name).read_bytes()


def answers_for(name):
    """What a person says about one of the samples of the five games."""
    return {"encoding": "cp1252"} if name == "from-excel-europe.csv" else {}


def read(content, known=(), **answers):
    content = content.encode() if isinstance(content, str) else content
    return read_file(content, Reading(answers, frozenset(map(name_key, known))))


def results(reading):
    """Each game's day, players and loser, from a reading that had no trouble."""
    assert (reading.open_questions, reading.missing, reading.skipped) == ([], "", [])
    return [
        (
            game.when.isoformat()[:10],
            " ".join(sorted(map(name_key, game.players))),
            name_key(game.loser) if game.loser else f"won by {name_key(game.winner)}",
        )
        for game in reading.games
    ]


def reasons(reading):
    return {skipped.row: skipped.reason for skipped in reading.skipped}


def asked(reading):
    return [question.name for question in reading.open_questions]


def workbook(rows, change=None, **more_sheets):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for name, sheet_rows in more_sheets.items():
        sheet = book.create_sheet(name)
        for row in sheet_rows:
            sheet.append(row)
    if change:
        change(book)
    book.save(content := io.BytesIO())
    return content.getvalue()


def attached(content, name="games"):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def send(crew, content, **fields):
    body = {"file": attached(content), **fields}
    return crew.api.post(crew.route("imports/"), body, format="multipart")


def counts(reply):
    """Imported, already there and skipped."""
    assert reply.status_code == 200, reply.content
    report = reply.json()
    return report["imported"], report["already_there"], len(report["skipped"])


def carried(crew):
    players = roster_of(crew.league).players
    return {player.name: tuple(player.carried) for player in players if player.carried}
