import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from benchmarks import services
from benchmarks.book import Book
from benchmarks.drills import faults
from benchmarks.drills.crowd import Crowd, Receiver
from benchmarks.drills.drill import Drill, DrillFailed, require
from benchmarks.services import Service

SETTINGS = {"SPOOFLEAGUE_RATE_LIMITS": "false", "SPOOFLEAGUE_PRIVATE_WEBHOOKS": "true"}
BUSY_LEAGUES = 8


@dataclass(frozen=True)
class Form:
    rounds: int
    batch: int  # leagues that come due with each fault
    outage: float  # seconds


SHORT, FULL = Form(rounds=1, batch=110, outage=2), Form(rounds=2, batch=300, outage=20)


def run(
    form: Form,
    book: Book,
    plan: Sequence[Callable[[Drill], str]],
    webs: list[Service],
    others: dict[str, Service],
    servers: dict[str, Service],
) -> None:
    with ExitStack() as running:
        receiver = running.enter_context(Receiver())
        crews = book.seed(BUSY_LEAGUES + form.rounds * len(plan) * form.batch, receiver.url)
        busy, quiet = crews[:BUSY_LEAGUES], crews[BUSY_LEAGUES:]
        for service in [*others.values(), *webs]:
            running.enter_context(service)
        crowd = Crowd([web.port for web in webs], busy)
        drill = Drill(
            book, webs, crowd, receiver, busy, quiet, form.batch, form.outage, others, servers
        )
        with crowd:
            drill.await_every_client()
            for fault in [*plan] * form.rounds:
                drill.suffer(fault)
        drill.audit()


def larger(form: Form, folder: Path) -> None:
    print("PostgreSQL, Redis, two web servers, two workers and beat", flush=True)
    with services.postgres(folder) as postgres, services.redis(folder) as redis:
        settings = {**SETTINGS, "DATABASE_URL": postgres.url, "CELERY_BROKER_URL": redis.url}
        webs = [services.serve(folder, settings, "--no-scheduler", name=f"web{n}") for n in (1, 2)]
        others = {
            name: services.worker(folder, {**settings, "PGAPPNAME": name}, name)
            for name in ("worker1", "worker2")
        }
        others["beat"] = services.beat(folder, settings)
        servers = {"postgres": postgres, "redis": redis}
        run(form, Book(folder, settings), faults.LARGER, webs, others, servers)


def embedded(form: Form, folder: Path) -> None:
    print("Plain `serve`, on SQLite", flush=True)
    book = Book(folder, SETTINGS)
    run(form, book, faults.EMBEDDED, [services.serve(folder, SETTINGS)], {}, {})
    require(book.rows("PRAGMA integrity_check") == [("ok",)], "The SQLite file is damaged.")


def main() -> None:
    set_ups = {"larger": larger, "embedded": embedded}
    parser = argparse.ArgumentParser("make drills", description="Break the site under load.")
    parser.add_argument("--short", action="store_true", help="one round of brief outages")
    parser.add_argument("--only", choices=set_ups)
    options = parser.parse_args()
    scratch = Path(tempfile.mkdtemp(prefix="spoofleague-drills-"))
    try:
        for name in [options.only] if options.only else set_ups:
            set_ups[name](SHORT if options.short else FULL, scratch / name)
    except services.NotInstalled as error:
        sys.exit(f"{error}\nThe drills with --only embedded need nothing more.")
    except (DrillFailed, TimeoutError) as error:
        sys.exit(f"FAILED: {error}\nThe logs are in {scratch}.")
    shutil.rmtree(scratch)


main()
