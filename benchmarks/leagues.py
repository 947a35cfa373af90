"""Many leagues come due at one instant. How fast do real Celery workers crown them?

python -m benchmarks.leagues [--leagues 10000] [--workers 2 | --embedded]
"""

import argparse
import re
import sys
import tempfile
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

from benchmarks import services
from benchmarks.book import Book, Crew


def crown_them_all(book: Book, crews: list[Crew]) -> float:
    """Seconds from the first coronation to the last. The first league is broken on purpose."""
    broken, *sound = crews
    with book.transaction() as database:
        database.execute(f"UPDATE leagues_league SET time_zone = 'Nowhere' WHERE id = {broken.id}")
    book.make_due(crews)
    services.wait_until(
        lambda: book.crowned(sound) == len(sound), "every crown", 120 + len(crews) / 10, interval=1
    )
    if wrong := book.wrongly_crowned(sound):
        sys.exit(f"{len(wrong)} leagues were not crowned once and rightly, such as {wrong[0]}.")
    if book.crowned([broken]):
        sys.exit("The broken league was crowned, so no error was put to the test.")
    (span,) = book.rows("SELECT min(at), max(at) FROM standings_decision")
    first, last = (datetime.fromisoformat(str(moment)) for moment in span)
    return (last - first).total_seconds()


def measure(folder: Path, leagues: int, workers: int, embedded: bool) -> None:
    with ExitStack() as running:
        if embedded:
            book, processes = Book(folder), [services.serve(folder)]
        else:
            settings = {
                "DATABASE_URL": running.enter_context(services.postgres(folder)).url,
                "CELERY_BROKER_URL": running.enter_context(services.redis(folder)).url,
            }
            book = Book(folder, settings)
            processes = [services.worker(folder, settings, f"worker{n}") for n in range(workers)]
            processes.append(services.beat(folder, settings))
        print(f"Seeding {leagues:,} leagues and a broken one.", flush=True)
        crews = book.seed(leagues + 1)
        for process in processes:
            running.enter_context(process)
        services.wait_until(lambda: book.rows("SELECT 1 FROM spoofleague_heartbeat"), "a worker")
        seconds = crown_them_all(book, crews)

    rate = leagues / seconds
    set_up = "SQLite and `serve`" if embedded else f"PostgreSQL, Redis and {workers} worker(s)"
    print(f"{set_up}: {leagues:,} leagues crowned once each in {seconds:.1f} s.")
    print(f"{rate:.0f} leagues a second; 100,000 would take {100_000 / rate / 60:.1f} minutes.")
    if not embedded:
        done = re.compile(r"crown_leagues\[\S+\] succeeded")
        shares = [len(done.findall(worker.output())) for worker in processes[:workers]]
        print(f"Tasks run by each worker: {', '.join(map(str, shares))}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--leagues", type=int, default=10_000)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--embedded", action="store_true", help="plain `serve`, on SQLite")
    options = parser.parse_args()
    if options.leagues < 2 or options.workers < 1:
        parser.error("it takes at least two leagues and one worker")
    with tempfile.TemporaryDirectory() as scratch:
        try:
            measure(Path(scratch), options.leagues, options.workers, options.embedded)
        except services.NotInstalled as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
