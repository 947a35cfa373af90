"""How long a small league waits to log a game, while a large one beside it does heavy work.

python -m benchmarks.neighbours [--database postgresql] [--books long wide]
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from benchmarks import services
from benchmarks.stalling import stalled_download

# Games, players, and seats at a table (0 is from two to six).
BOOKS = {"long": (100_000, 12, 0), "wide": (20_000, 500, 30)}
AT_ONCE = 8
NEW_ZONE = {"time_zone": "Pacific/Auckland"}


class _Neighbours:
    def __init__(self, port: int, large: dict[str, Any], folder: Path, env: dict[str, str]) -> None:
        self.port, self.large, self.folder, self.env = port, large, folder, env
        founding = {"name": "Made-up neighbour", "players": ["Ada", "Bo"]}
        self.small = json.loads(self.call({}, "POST", "", founding))
        players = json.loads(self.call(self.small, "GET", "players/"))["results"]
        self.game = {"players": [player["id"] for player in players], "loser": players[0]["id"]}

    def call(self, league: dict[str, Any], method: str, route: str, body: Any = None) -> bytes:
        """The reply's body, which is empty if the site was too busy."""
        path = f"/api/v1/leagues/{league['slug']}/{route}" if league else "/api/v1/leagues/"
        headers = {"Authorization": f"Bearer {league.get('token')}"}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=600)) as connection:
            headers["Content-Type"] = "application/json"
            connection.request(method, path, body and json.dumps(body), headers)
            reply = connection.getresponse()
            if reply.status == 429 and route == "export.xlsx" and reply.getheader("Retry-After"):
                return b""
            if reply.status >= 400:
                raise RuntimeError(f"{method} {path} answered {reply.status}.")
            return reply.read()

    def beside(self, what: str, target: float, work: Callable[[], object]) -> None:
        """Log ten games a second for as long as the work takes."""
        began, waits = time.monotonic(), []
        with ThreadPoolExecutor(1) as thread:
            working = thread.submit(work)
            while not working.done():
                sent = time.monotonic()
                self.call(self.small, "POST", "games/", self.game)
                waits.append(time.monotonic() - sent)
                time.sleep(0.1)
            working.result()
        took, longest = time.monotonic() - began, max(waits, default=0)
        missed = "MISSED" if longest > target else ""
        print(f"{what:44} {took:8.1f} {longest:13.2f} {target:7} {missed}", flush=True)

    def stall_downloads(self) -> None:
        path = f"/api/v1/leagues/{self.large['slug']}/export.json"
        with ExitStack() as stalled, ThreadPoolExecutor(AT_ONCE) as threads:
            downloads = [
                stalled_download(self.port, path, self.large["token"]) for _ in range(AT_ONCE)
            ]
            list(threads.map(stalled.enter_context, downloads))
            time.sleep(3)

    def export_workbooks(self) -> None:
        with ThreadPoolExecutor(AT_ONCE) as threads:
            books = threads.map(partial(self.call, self.large, "GET"), ["export.xlsx"] * AT_ONCE)
            if not any(list(books)):
                raise RuntimeError("No workbook was exported.")

    def command(self, *arguments: str) -> None:
        command = [*services.SPOOFLEAGUE, *arguments]
        subprocess.run(command, env=self.env, check=True, stdout=subprocess.DEVNULL)

    def run(self) -> None:
        def request(method: str, route: str, body: Any = None) -> Callable[[], bytes]:
            return partial(self.call, self.large, method, route, body)

        archive, slug = self.folder / "export.json", self.large["slug"]
        archive.write_bytes(request("GET", "export.json")())
        into = {"into": json.loads(request("POST", "players/", {"name": "Newcomer"})())["id"]}
        player = f"players/{self.large['player']}"

        print(f"{'Meanwhile':44} {'takes, s':>8} {'longest wait':>13} {'target':>7}")
        self.beside("eight export.json that stop reading", 1, self.stall_downloads)
        self.beside("eight export.xlsx at once", 1, self.export_workbooks)
        self.beside("a preview of a new time zone", 1, request("PATCH", "?dry_run=true", NEW_ZONE))
        self.beside(
            "a preview of a merge", 1, request("POST", f"{player}/merge/?dry_run=true", into)
        )
        self.beside("a new time zone", 2, request("PATCH", "", NEW_ZONE))
        self.beside("a merge", 2, request("POST", f"{player}/merge/", into))
        self.beside("forgetting a player", 2, request("POST", f"{player}/forget/"))
        self.beside("clearing the tab", 2, request("POST", "tab/clear/"))
        self.beside("rebuild_standings", 2, partial(self.command, "rebuild_standings", slug))
        self.beside("deleting the league", 2, request("DELETE", "?name=Made+up"))
        self.beside("restore_league", 2, partial(self.command, "restore_league", str(archive)))


def measure(folder: Path, database: str, books: list[str] | None = None) -> None:
    for name in books or BOOKS:
        games, players, seats = BOOKS[name]
        with ExitStack() as running:
            settings = {"SPOOFLEAGUE_RATE_LIMITS": "false"}
            if database == "postgresql":
                settings["DATABASE_URL"] = running.enter_context(services.postgres(folder)).url
            env = services.environment(folder / name, settings)
            print(f"\n{database}, beside {games:,} games of {players} players", flush=True)
            # One place is left for the player that another is merged into.
            sizes = map(str, (games, players - (name == "wide"), seats))
            build = [sys.executable, "-m", "benchmarks.building", *sizes]
            large = json.loads(subprocess.check_output(build, env=env))
            site = running.enter_context(services.serve(folder / name, settings))
            _Neighbours(site.port, large, folder / name, env).run()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", default="sqlite", choices=["sqlite", "postgresql"])
    parser.add_argument("--books", nargs="+", choices=BOOKS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="spoofleague-neighbours-") as scratch:
        measure(Path(scratch), options.database, options.books)
