"""Spoof League beside ihatemoney, another small-group ledger, each with 10,000 entries on SQLite.

ihatemoney is installed in a venv of its own, in .local/, and served by waitress.
"""

import argparse
import base64
import json
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, timedelta
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode

from benchmarks import services, speed
from benchmarks.building import PLAYERS, YEARS

PACKAGE = "ihatemoney==7.2.1"
NO_CURRENCY = "XXX"  # with any other, it asks an outside service for exchange rates
PEOPLE = range(1, PLAYERS + 1)
PROJECT, PASSWORD = "bench", "made-up"
ENTRIES, ROUNDS, WRITES = 10_000, 10, 40
TOTALS, LOG = "first view of the totals after a write", "logging"


class Ledger:
    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.dice = random.Random(1)
        self.headers = {
            "Accept-Encoding": "gzip",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        project = {"name": PROJECT, "id": PROJECT, "password": PASSWORD}
        project |= {"contact_email": "a@example.org", "default_currency": NO_CURRENCY}
        self.request("", project)
        basic = base64.b64encode(f"{PROJECT}:{PASSWORD}".encode()).decode()
        self.headers["Authorization"] = f"Basic {basic}"
        # A token, since a password would be hashed again on every request.
        token = json.loads(self.request(f"/{PROJECT}/token"))["token"]
        self.headers["Authorization"] = f"Bearer {token}"
        for person in PEOPLE:
            self.request(f"/{PROJECT}/members", {"name": f"Player {person}"})

    def request(self, route: str, form: dict[str, Any] | None = None, what: str = "") -> bytes:
        method, body = ("POST", urlencode(form, doseq=True).encode()) if form else ("GET", None)
        started = time.perf_counter()
        self.connection.request(method, f"/api/projects{route}", body, self.headers)
        reply = self.connection.getresponse()
        content = reply.read()
        self.seconds[what].append(time.perf_counter() - started)
        if reply.status >= 300:
            raise RuntimeError(f"{method} {route} answered {reply.status}.")
        return content

    def log(self) -> None:
        table = self.dice.sample(PEOPLE, 4)
        bill = {"date": "2026-01-01", "what": "round", "amount": 4, "bill_type": "Expense"}
        self.request(f"/{PROJECT}/bills", {**bill, "payer": table[0], "payed_for": table}, LOG)

    def view_totals(self) -> None:
        """The totals as JSON, which spares it the drawing of its page."""
        self.request(f"/{PROJECT}/statistics", what=TOTALS)


def _fill(database: Path, entries: int) -> None:
    dice, first = random.Random(entries), date(2020, 1, 1)
    with closing(sqlite3.connect(database)) as connection, connection:
        for number in range(entries):
            table = dice.sample(PEOPLE, dice.randint(2, 6))
            day = (first + timedelta(days=365 * YEARS * number // entries)).isoformat()
            bill = connection.execute(
                "INSERT INTO bill (payer_id, amount, converted_amount, date, creation_date, what,"
                " bill_type, original_currency) VALUES (?, 4, 4, ?, ?, 'round', 'EXPENSE', ?)",
                (table[0], day, day, NO_CURRENCY),
            ).lastrowid
            owers = [(bill, person) for person in table]
            connection.executemany(
                "INSERT INTO billowers (bill_id, person_id) VALUES (?, ?)", owers
            )


@contextmanager
def ledger(folder: Path, entries: int) -> Iterator[Ledger]:
    venv, database = services.ROOT / ".local/ihatemoney", folder / "ihatemoney.sqlite3"
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run([venv / "bin/pip", "install", "--quiet", PACKAGE, "waitress"], check=True)
    settings = folder / "ihatemoney.cfg"
    settings.write_text(
        f'SQLALCHEMY_DATABASE_URI = "sqlite:///{database}"\n'
        'SECRET_KEY = "made-up"\nMAIL_SUPPRESS_SEND = True\n'
    )
    port = services.free_port()
    with services.Service(
        [
            str(venv / "bin/waitress-serve"),
            f"--listen=127.0.0.1:{port}",
            "ihatemoney.wsgi:application",
        ],
        folder / "ihatemoney.log",
        lambda: services.status_of(port, "/healthcheck") == 200,
        popen_options={"env": {"IHATEMONEY_SETTINGS_FILE_PATH": str(settings)}, "cwd": folder},
    ):
        client = Ledger(port)
        _fill(database, entries)
        yield client


def compare(folder: Path) -> None:
    with speed.site_of(folder / "ours", ENTRIES, "") as ours, ledger(folder, ENTRIES) as theirs:
        for _ in range(ROUNDS):
            for _ in range(WRITES):
                ours.log()
            ours.view_home()
            for _ in range(WRITES):
                theirs.log()
            theirs.view_totals()
    print(f"{'median ms':40} {'Spoof League':>12} {PACKAGE:>18} {'times as fast':>14}")
    for what, our_name in (TOTALS, speed.FIRST_VIEW), (LOG, speed.LOG):
        here, there = ours.ms(our_name), 1000 * median(theirs.seconds[what])
        missed = "MISSED" if here >= there else ""
        print(f"{what:40} {here:12.1f} {there:18.1f} {there / here:14.1f}", missed)


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory(prefix="spoofleague-bench-") as scratch:
        compare(Path(scratch))
