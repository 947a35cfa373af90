"""Times imports of made-up games, and what they cost somebody who is logging meanwhile.

    python -m benchmarks.importing [--format csv|xlsx] [--sizes 10000 100000]

It uses a scratch data folder, or the database in DATABASE_URL, in which it leaves its leagues.
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import django
import xlsxwriter

CREW = [f"Player {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
GAMES_A_DAY = 25
MOST_TIMES_SLOWER, MOST_MEGABYTES = 12, 500


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    waits: list[float]


def made_up_rows(games: int) -> Iterator[list[str]]:
    dice, now = random.Random(games), datetime.now(UTC)
    yield ["date", "players", "loser", "stake"]
    for number in range(games, 0, -1):
        table = dice.sample(CREW, dice.randint(2, 6))
        played_at = now - timedelta(days=number / GAMES_A_DAY)
        yield [f"{played_at:%Y-%m-%d %H:%M}", ", ".join(table), dice.choice(table), "soda run"]


def write_file(path: Path, games: int) -> None:
    if path.suffix == ".csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(made_up_rows(games))
        return
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(made_up_rows(games)):
            sheet.write_row(number, 0, row)


def measure(path: Path, games: int) -> Run:
    """Run the real command, while this process logs five games a second in the same league."""
    from games.book.drafts import GameDraft
    from games.book.queries import live_games
    from games.book.services import record_game
    from spoofleague.leagues.roster import roster_of
    from spoofleague.leagues.services import create_league

    league = create_league("Made-up import", CREW[:2]).league
    one, other = (player.pk for player in roster_of(league).players)
    command = [sys.executable, "-m", "spoofleague", "import_games", league.slug, str(path)]
    started, waits = time.monotonic(), []
    importer = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while not (ended := os.wait4(importer.pid, os.WNOHANG))[0]:
        tapped = time.monotonic()
        record_game(league, GameDraft([one, other], loser=one))
        waits.append(time.monotonic() - tapped)
        time.sleep(0.2)
    seconds = time.monotonic() - started
    if ended[1] or live_games(league).count() != games + len(waits):
        sys.exit(f"The import of {games:,} games failed.")
    usage = ended[2]
    per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return Run(
        seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / per_megabyte, sorted(waits)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--format", choices=["csv", "xlsx"], default="csv")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000])
    options = parser.parse_args()
    runs = {}
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SPOOFLEAGUE_DATA_DIR"] = folder
        os.environ["DJANGO_SETTINGS_MODULE"] = "spoofleague.settings"
        subprocess.run([sys.executable, "-m", "spoofleague", "migrate", "-v0"], check=True)
        django.setup()
        print("games     seconds    CPU  peak MB  logged meanwhile  median wait  longest wait")
        for games in options.sizes:
            write_file(path := Path(folder, f"{games}.{options.format}"), games)
            run = runs[games] = measure(path, games)
            print(
                f"{games:<9,} {run.seconds:7.1f} {run.cpu_seconds:6.1f}  "
                f"{run.megabytes:7.0f}  {len(run.waits):16}  "
                f"{run.waits[len(run.waits) // 2]:9.2f} s  {run.waits[-1]:10.2f} s"
            )
    if {10_000, 100_000} <= runs.keys():
        ratio = runs[100_000].seconds / runs[10_000].seconds
        print(f"100,000 games take {ratio:.1f} times as long as 10,000.")
        if ratio > MOST_TIMES_SLOWER or runs[100_000].megabytes >= MOST_MEGABYTES:
            sys.exit(f"The targets are {MOST_TIMES_SLOWER} times and {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
