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
from benchmarks.drills.clock import jump_the_clock
from benchmarks.drills.crowd import Crowd, Receiver
from benchmarks.drills.drill import Drill, DrillFailed, require
from benchmarks.drills.folder import try_the_data_folder
from benchmarks.drills.loss import lose_the_data_folder
from benchmarks.drills.races import race
from benchmarks.drills.upgrade import A_RECORD, kill_upgrades
from benchmarks.services import Service

SETTINGS = {"SPOOFLEAGUE_RATE_LIMITS": "false", "SPOOFLEAGUE_PRIVATE_WEBHOOKS": "true"}


@dataclass(frozen=True)
class Form:
    rounds: int
    busy: int  # leagues in which clients log games
    clients: int
    batch: int  # leagues that come due with each fault: more than one task crowns
    outage: float  # seconds
    racing: float  # seconds, at least
    upgrade_kills: dict[str, int]  # at one in so many of the statements that hold this text


SHORT = Form(
    rounds=1, busy=4, clients=8, batch=55, outage=1, racing=6, upgrade_kills={A_RECORD: 12}
)
FULL = Form(
    rounds=2,
    busy=8,
    clients=32,
    batch=300,
    outage=20,
    racing=120,
    upgrade_kills={A_RECORD: 1, "": 5},
)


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
        crews = book.seed(form.busy + form.rounds * len(plan) * form.batch, receiver.url)
        busy, quiet = crews[: form.busy], crews[form.busy :]
        for service in [*others.values(), *webs]:
            running.enter_context(service)
        crowd = Crowd([web.port for web in webs], busy, form.clients)
        drill = Drill(
            book, webs, crowd, receiver, busy, quiet, form.batch, form.outage, others, servers
        )
        with crowd:
            drill.await_every_client()
            for fault in [*plan] * form.rounds:
                drill.suffer(fault)
        drill.audit()


def larger(form: Form, folder: Path) -> None:
    print("  Faults, with Redis, two web servers, two workers and beat", flush=True)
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
    print("  Faults, with plain `serve`", flush=True)
    book = Book(folder, SETTINGS)
    run(form, book, faults.EMBEDDED, [services.serve(folder, SETTINGS)], {}, {})
    require(book.rows("PRAGMA integrity_check") == [("ok",)], "The SQLite file is damaged.")


def _on_new_databases(form: Form, folder: Path, postgresql: bool, names: Sequence[str]) -> None:
    """The drills that each need a site of their own."""
    drills: dict[str, Callable[[Book], None]] = {
        "races": lambda book: race(book, form.racing),
        "clock": jump_the_clock,
        "upgrade": lambda book: kill_upgrades(book, form.upgrade_kills),
    }
    if not postgresql:
        drills["folder"] = lambda book: try_the_data_folder(book, every_command=form is FULL)
        drills["loss"] = lose_the_data_folder
    for name in filter(drills.__contains__, names):
        with ExitStack() as running:
            settings = dict(SETTINGS)
            if postgresql:
                settings["DATABASE_URL"] = running.enter_context(
                    services.postgres(folder / name)
                ).url
            drills[name](Book(folder / name, settings))


def main() -> None:
    set_ups = {"larger": larger, "embedded": embedded}
    drills = ["faults", "races", "clock", "upgrade", "folder", "loss"]
    parser = argparse.ArgumentParser("make drills", description="Break the site under load.")
    parser.add_argument("drills", nargs="*", help=f"any of {', '.join(drills)}; all, if left out")
    parser.add_argument("--short", action="store_true", help="the brief form of each")
    parser.add_argument("--only", choices=set_ups)
    options = parser.parse_args()
    if unknown := set(options.drills) - set(drills):
        parser.error(f"There is no drill called {unknown.pop()}.")
    form, chosen = SHORT if options.short else FULL, options.drills or drills
    scratch = Path(tempfile.mkdtemp(prefix="spoofleague-drills-"))
    try:
        for name in [options.only] if options.only else set_ups:
            print("On PostgreSQL" if name == "larger" else "On SQLite", flush=True)
            if "faults" in chosen:
                set_ups[name](form, scratch / name / "faults")
            _on_new_databases(form, scratch / name, name == "larger", chosen)
    except services.NotInstalled as error:
        sys.exit(f"{error}\nThe drills with --only embedded need nothing more.")
    except (DrillFailed, TimeoutError) as error:
        sys.exit(f"FAILED: {error}\nThe logs are in {scratch}.")
    shutil.rmtree(scratch)


main()
