"""A running site's database, seen from outside.

Asking the site would not do: a request crowns an overdue league, and would hide a dead scheduler.
"""

import json
import sqlite3
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psycopg

from benchmarks import services


@dataclass(frozen=True)
class Crew:
    """A seeded league, with the number of games in its last week and who lost most of them."""

    id: int
    slug: str
    token: str
    players: list[int]
    games: int
    king: int


def ids_of(crews: Sequence[Crew]) -> str:
    return f"({', '.join(str(crew.id) for crew in crews)})"


@dataclass(frozen=True)
class Book:
    folder: Path
    settings: Mapping[str, str] = field(default_factory=dict)

    @contextmanager
    def transaction(self) -> Iterator[Any]:
        if url := self.settings.get("DATABASE_URL"):
            with psycopg.connect(url) as session:
                yield session
        else:
            path = self.folder / "data/spoofleague.sqlite3"
            with closing(sqlite3.connect(path, timeout=60)) as file, file:
                yield file

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        with self.transaction() as database:
            return database.execute(query).fetchall()

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        """Run `spoofleague ARGUMENTS` on this site."""
        env = services.environment(self.folder, self.settings)
        command = [*services.SPOOFLEAGUE, *arguments]
        return subprocess.run(
            command, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120
        )

    def seed(self, count: int, webhook_url: str | None = None) -> list[Crew]:
        """Migrate, and add leagues whose last week awaits `make_due`."""
        env = services.environment(self.folder, self.settings)
        subprocess.run([*services.SPOOFLEAGUE, "migrate", "--verbosity=0"], env=env, check=True)
        arguments = [str(count), *filter(None, [webhook_url])]
        lines = subprocess.check_output(
            [sys.executable, "-m", "benchmarks.seeding", *arguments], env=env
        )
        return [Crew(**json.loads(line)) for line in lines.splitlines()]

    def make_due(self, crews: Sequence[Crew]) -> None:
        with self.transaction() as database:
            database.execute(
                "UPDATE leagues_league SET next_coronation = '2000-01-01 00:00:00' "
                f"WHERE id IN {ids_of(crews)}"
            )

    def crowned(self, crews: Sequence[Crew]) -> int:
        return self.rows(f"SELECT count(king_id) FROM leagues_league WHERE id IN {ids_of(crews)}")[
            0
        ][0]

    def wrongly_crowned(self, crews: Sequence[Crew]) -> list[str]:
        """Those that have not had exactly one coronation, of the right king."""
        decided = self.rows(
            "SELECT week.league_id, week.king_id, decision.king_id FROM standings_week week "
            "LEFT JOIN standings_decision decision ON decision.week_id = week.id"
        )
        times, seen = Counter(league for league, *_ in decided), set(decided)
        return [
            crew.slug
            for crew in crews
            if times[crew.id] != 1 or (crew.id, crew.king, crew.king) not in seen
        ]
