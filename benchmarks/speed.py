"""Whether a large league costs what a small one does: median latency against the real `serve`."""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from typing import Any
from uuid import uuid4

import psycopg

from benchmarks import neighbours, phone, services

HOME, FIRST_VIEW = "home, nothing changed", "home, first view after a game"
LOG, CORRECT = "log a game (API)", "correct a five-year-old game"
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
    """One `serve` with one league, a kept-alive connection to it, and the times of its replies."""

    def __init__(self, service: services.Service, league: dict[str, Any]) -> None:
        self.service, self.league = service, league
        self.connection = HTTPConnection("127.0.0.1", service.port, timeout=120)
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.dice, self.revision = random.Random(1), 1

    def request(self, what: str, method: str, path: str, body: Any = None) -> None:
        """Timed from sending to the reply's last byte. Like a browser, it accepts gzip."""
        headers = {"Accept-Encoding": "gzip", "Content-Type": "application/json"}
        if path.startswith(API):
            headers["Authorization"] = f"Bearer {self.league['token']}"
        else:
            headers["Cookie"] = self.league["cookie"]
        path, content = path.format(**self.league), body and json.dumps(body).encode()
        started = time.perf_counter()
        self.connection.request(method, path, content, headers)
        reply = self.connection.getresponse()
        reply.read()
        self.seconds[what].append(time.perf_counter() - started)
        if reply.status >= 300:
            raise RuntimeError(f"{method} {path} answered {reply.status}.")

    def ms(self, what: str) -> float:
        return 1000 * median(self.seconds[what])

    def log(self) -> None:
        table = [self.league["player"], *self.dice.sample(self.league["players"][1:], 3)]
        game_id = self.league["new_game"] = str(uuid4())
        game = {"id": game_id, "players": table, "loser": self.dice.choice(table)}
        self.request(LOG, "POST", API + "games/", game)

    def view_home(self) -> None:
        self.request(FIRST_VIEW, "GET", "/l/{slug}/")

    def visit_everything(self) -> None:
        """Each page is seen for the first time since a game was logged, so no cache flatters it."""
        self.log()
        self.view_home()
        self.request(HOME, "GET", "/l/{slug}/")
        for path in READS:
            self.request(path, "GET", path)
        loser = self.league["old_lineup"][(self.revision - 1) % 2]
        correction = {"revision": self.revision, "loser": loser}
        self.request(CORRECT, "PATCH", API + "games/{old_game}/", correction)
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
    smallest, largest = sites[min(sites)], sites[max(sites)]
    print(f"{'median ms':46}", *(f"{games:>8,}" for games in sites), "  growth")
    for what in largest.seconds:
        growth = largest.ms(what) / smallest.ms(what)
        name = what.replace(API, "API ").replace("/l/{slug}", "")
        times = (f"{site.ms(what):8.2f}" for site in sites.values())
        print(f"{name:46}", *times, f"{growth:8.2f}", "MISSED" if growth > MOST_GROWTH else "")


def measure(folder: Path, database: str, options: argparse.Namespace) -> None:
    with ExitStack() as stack:
        url = stack.enter_context(services.postgres(folder)).url if database == "postgresql" else ""
        sites = {n: stack.enter_context(site_of(folder / str(n), n, url)) for n in options.sizes}
        time.sleep(5)  # the schedulers start, and the day's backup is made
        for site in sites.values():
            site.visit_everything()
            site.seconds.clear()
        for _ in range(options.rounds):
            for site in sites.values():
                site.visit_everything()
        print(f"\n{database}")
        report(sites)
        report_idle(sites[max(sites)].service)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--databases", nargs="*", default=["sqlite", "postgresql"], choices=["sqlite", "postgresql"]
    )
    parser.add_argument("--sizes", nargs="+", type=int, default=[1000, 10_000, 100_000])
    parser.add_argument("--rounds", type=int, default=20)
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


if __name__ == "__main__":
    main()
