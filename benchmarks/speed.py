"""Median latency over HTTP against the real `serve`, at three sizes of league."""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from uuid import uuid4

import psycopg

from benchmarks import ihatemoney, neighbours, phone, services
from benchmarks.timing import Stopwatch

HEALTHZ, HOME, FIRST_VIEW = "/healthz", "home, nothing changed", "home, first view after a game"
LOG, CORRECT = "log a game (API)", "correct a five-year-old game"
TARGETS = {HOME: 3, FIRST_VIEW: 8, LOG: 8}
MOST_GROWTH = 2
API = "/api/v1/leagues/{slug}/"
PAGES = [
    *("table/", "table/?period=month", "table/?period=year&date={old_day}", "table/?period=all"),
    *("log/", "referee/", "games/", "games/?cursor={last_page}", "games/{old_game}/"),
    *("games/{old_game}/edit/", "games/{new_game}/logged/", "activity/"),
    *("activity/?cursor={last_page}", "kings/", "kings/{old_day}/", "hall/", "players/"),
    *("players/{player}/", "seasons/", "seasons/{season}/", "tab/", "coronation/"),
    *("kings/{old_day}/card.png", "days/{old_day}/", "games/?player={player}", "table/share/"),
    "championships/{championship}/",
]
ROUTES = [
    *("games/", "games/?voided=true", "standings/", "standings/?period=all", "crown/", "crowns/"),
    *("activity/", "players/{player}/record/", "hall/", "hall/reigns/", "seasons/", "tab/"),
    *("games/?player={player}", "games/?until={old_day}", "players/{player}/race/"),
    "championships/",
]
READS = [*(f"/l/{{slug}}/{page}" for page in PAGES), "/board/{board}/", *(API + r for r in ROUTES)]


class Site:
    """One `serve` with one league, and a client for it."""

    def __init__(self, service: services.Service, league: dict[str, Any]) -> None:
        self.service, self.league, self.watch = service, league, Stopwatch(service.port)
        self.dice, self.revision = random.Random(1), 1
        self.token = {
            "Authorization": f"Bearer {league['token']}",
            "Content-Type": "application/json",
        }

    def get(self, path: str, what: str = "") -> None:
        headers = self.token if path.startswith("/api/") else {"Cookie": self.league["cookie"]}
        self.watch.request(what or path, path.format(**self.league), headers)

    def write(self, what: str, method: str, route: str, body: dict[str, Any]) -> None:
        self.watch.request(
            what, (API + route).format(**self.league), self.token, method, json.dumps(body)
        )

    def log(self, what: str = LOG) -> None:
        table = [self.league["player"], *self.dice.sample(self.league["players"][1:], 3)]
        game_id = self.league["new_game"] = str(uuid4())
        game = {"id": game_id, "players": table, "loser": self.dice.choice(table)}
        self.write(what, "POST", "games/", game)

    def headline_round(self) -> None:
        self.get(HEALTHZ)
        self.log()
        self.get(HEALTHZ)
        self.get("/l/{slug}/", FIRST_VIEW)
        self.get(HEALTHZ)
        self.get("/l/{slug}/", HOME)

    def every_page_round(self) -> None:
        """Each page is seen for the first time since a game was logged, so no cache flatters it."""
        self.log("unreported")
        for path in READS:
            self.get(path)
        loser = self.league["old_lineup"][(self.revision - 1) % 2]
        self.write(
            CORRECT, "PATCH", "games/{old_game}/", {"revision": self.revision, "loser": loser}
        )
        self.revision += 1


@contextmanager
def site_of(folder: Path, games: int, postgres_url: str) -> Iterator[Site]:
    settings = {"SPOOFLEAGUE_RATE_LIMITS": "false"}
    if postgres_url:
        with psycopg.connect(postgres_url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE games_{games:d}")
        settings["DATABASE_URL"] = f"{postgres_url.rpartition('/')[0]}/games_{games}"
    print(f"Building a league of {games:,} games…", file=sys.stderr)
    build = [sys.executable, "-m", "benchmarks.building", str(games)]
    league = json.loads(subprocess.check_output(build, env=services.environment(folder, settings)))
    with services.serve(folder, settings) as service:
        yield Site(service, league)


def report_idle(service: services.Service, seconds: int = 30) -> None:
    family = service.family()

    def cpu() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in family)

    before = cpu()
    time.sleep(seconds)
    share, megabytes = (cpu() - before) / seconds, sum(p.memory_info().rss for p in family) / 1e6
    print(
        f"\nIdle afterwards: {megabytes:.0f} MB resident (target 250), {share:.2%} of a core (1%)"
    )


def report(sites: dict[int, Site]) -> None:
    smallest, largest = sites[min(sites)].watch, sites[max(sites)].watch
    print(f"{'median ms':46}", *(f"{games:>8,}" for games in sites), "  growth  ×healthz")
    for what in [HEALTHZ, *TARGETS, CORRECT, *READS]:
        growth, multiple = (
            largest.ms(what) / smallest.ms(what),
            largest.ms(what) / largest.ms(HEALTHZ),
        )
        missed = growth > MOST_GROWTH or multiple > TARGETS.get(what, multiple)
        name = what.replace(API, "API ").replace("/l/{slug}", "")
        times = (f"{site.watch.ms(what):8.2f}" for site in sites.values())
        print(f"{name:46}", *times, f"{growth:8.2f} {multiple:8.1f}", "MISSED" if missed else "")


def measure(folder: Path, database: str, options: argparse.Namespace) -> None:
    with ExitStack() as stack:
        url = stack.enter_context(services.postgres(folder)).url if database == "postgresql" else ""
        sites = {n: stack.enter_context(site_of(folder / str(n), n, url)) for n in options.sizes}
        time.sleep(5)  # the schedulers start, and the day's backup is made
        for site in sites.values():
            site.every_page_round()
            site.watch.samples.clear()
        # The pages come first, while the small league's running week is still small.
        for _ in range(options.rounds // 10):
            for site in sites.values():
                site.every_page_round()
        # In runs of fifty, or /healthz would pay for waking each server in turn.
        for _ in range(0, options.rounds, 50):
            for site in sites.values():
                for _ in range(50):
                    site.headline_round()
        print(f"\n{database}")
        report(sites)
        report_idle(sites[max(sites)].service)


def compare(folder: Path, entries: int = 10_000) -> None:
    with (
        site_of(folder / "ours", entries, "") as ours,
        ihatemoney.ledger(folder, entries) as theirs,
    ):
        for _ in range(5):
            for _ in range(40):
                ours.headline_round()
            for _ in range(40):
                theirs.log()
            theirs.view_totals()
        print(f"\nBeside {ihatemoney.PACKAGE}, at {entries:,} entries, on SQLite")
        for mine, other, target in [(FIRST_VIEW, "totals", 200), (LOG, "log", 2)]:
            here, there = ours.watch.ms(mine), theirs.watch.ms(other)
            print(
                f"{mine}: {here:.2f} ms against {there:.1f}: {there / here:.1f}× (target {target})"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--databases", nargs="*", default=["sqlite", "postgresql"], choices=["sqlite", "postgresql"]
    )
    parser.add_argument("--sizes", nargs="+", type=int, default=[1000, 10_000, 100_000])
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--ihatemoney", action="store_true", help="also run beside ihatemoney")
    parser.add_argument("--no-phone", action="store_true", help="leave out what needs Chromium")
    parser.add_argument("--no-neighbours", action="store_true", help="leave out the heavy work")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="spoofleague-bench-") as scratch:
        if not options.no_phone:
            phone.measure(Path(scratch) / "phone")
        for database in options.databases:
            measure(Path(scratch) / database, database, options)
            if not options.no_neighbours:
                neighbours.measure(Path(scratch) / f"{database}-neighbours", database)
        if options.ihatemoney:
            compare(Path(scratch))


if __name__ == "__main__":
    main()
