"""The upgrade of a database that release 1.0.0 stored is killed, again and again."""

import gzip
import signal
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path
from subprocess import PIPE
from typing import Any

from benchmarks import services
from benchmarks.book import Book
from benchmarks.drills.drill import eventually, require
from benchmarks.drills.visitor import visit
from spoofleague.db.backup_file import KEY_TABLE

STORED = services.ROOT / "tests/stored/1.0.0/database.sql.gz"
TOKEN = "spoof_made-up-token"
APPS = ("standings", "announcements", "spoofleague")  # with those that they depend on
A_RECORD = 'INSERT INTO "django_migrations"'
TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"


def kill_upgrades(book: Book, strides: dict[str, int]) -> None:
    """At one in so many of the statements that hold each text, and just before the commit."""
    with closing(sqlite3.connect(":memory:")) as stored:
        stored.executescript(gzip.decompress(STORED.read_bytes()).decode())
        _install(book, stored)
        tables = [table for (table,) in stored.execute(TABLES)]
        [(slug,)] = stored.execute("SELECT slug FROM leagues_league")
        [(games,)] = stored.execute("SELECT count(*) FROM games_game WHERE state = 'live'")
        dump = list(stored.iterdump())

    def contents() -> list[Any]:
        return [book.rows(f"SELECT * FROM {table} ORDER BY 1") for table in tables]

    before, kills = contents(), 0
    for text, step in strides.items():
        for was_killed in _upgrades(book, text, step):
            require(contents() == before, "A killed upgrade changed the database.")
            kills += was_killed
    require(kills, "No upgrade was killed.")

    with services.serve(book.folder, book.settings, "--no-scheduler") as site:
        listed = visit(site.port, "GET", f"/api/v1/leagues/{slug}/games/", TOKEN).json()["results"]
        require(len(listed) == games, f"{len(listed)} of {games} games came through.")
    if "DATABASE_URL" not in book.settings:
        copies = list((book.folder / "data/backups").glob("before-*"))
        require([_dump_of(copy) for copy in copies] == [dump], f"Not one good backup: {copies}")
        _fail_the_daily_backup(book)
    print(f"  Upgrade: killed {kills} times with no change, then finished.", flush=True)


def _upgrades(book: Book, text: str, step: int) -> Iterator[bool]:
    """Whether each was killed. Each gets further, and the last reaches the end."""
    env = services.environment(book.folder, book.settings)
    command = [sys.executable, "-m", "benchmarks.drills.dying", text]
    with (
        (book.folder / "dying.log").open("a") as log,
        subprocess.Popen(command, env=env, stdin=PIPE, stdout=PIPE, stderr=log, text=True) as dying,
    ):
        assert dying.stdin
        assert dying.stdout
        for moment in count(1, step):
            print(moment, file=dying.stdin, flush=True)
            status = dying.stdout.readline().strip()
            require(status in ("0", str(-signal.SIGKILL)), "It would not start: see dying.log.")
            yield status != "0"
            if status == "0":
                return


def _install(book: Book, stored: sqlite3.Connection) -> None:
    if "DATABASE_URL" not in book.settings:
        (book.folder / "data").mkdir(parents=True)
        with book.transaction() as database:
            stored.backup(database)
        return
    for app in APPS:
        migrate = [*services.SPOOFLEAGUE, "migrate", app, "0001", "--verbosity=0"]
        subprocess.run(migrate, env=services.environment(book.folder, book.settings), check=True)
    with book.transaction() as database:
        database.execute("SET TIME ZONE 'UTC'")
        for (table,) in stored.execute(f"{TABLES} AND name <> 'django_migrations'").fetchall():
            rows = stored.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            with database.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            if '"id"' in columns:
                counter = f"pg_get_serial_sequence('{table}', 'id')"
                database.execute(f"SELECT setval({counter}, max(id)) FROM {table}")


def _dump_of(path: Path) -> list[str]:
    with closing(sqlite3.connect(path)) as database:
        return [line for line in database.iterdump() if KEY_TABLE not in line]


def _fail_the_daily_backup(book: Book) -> None:
    backups = book.folder / "data/backups"
    backups.rename(backups.with_name("kept"))
    backups.write_text("a file in the folder's place")
    with services.serve(book.folder, book.settings) as site:
        eventually(
            lambda: b"backup failed" in visit(site.port, "GET", "/healthz/scheduler").body,
            "the health check to report the failed backup",
        )
