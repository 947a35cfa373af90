"""Runs ihatemoney, another small-group ledger, in a venv of its own and on the same web server."""

import base64
import json
import random
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from benchmarks import services
from benchmarks.building import PLAYERS, YEARS
from benchmarks.timing import Stopwatch

PACKAGE = "ihatemoney==7.2.1"
NO_CURRENCY = "XXX"  # with any other, it asks an outside service for exchange rates
PEOPLE = range(1, PLAYERS + 1)
PROJECT, PASSWORD = "bench", "made-up"


class Ledger:
    def __init__(self, port: int) -> None:
        self.watch, self.dice = Stopwatch(port), random.Random(1)
        basic = base64.b64encode(f"{PROJECT}:{PASSWORD}".encode()).decode()
        project = {"name": PROJECT, "id": PROJECT, "password": PASSWORD}
        self.headers = {"Content-Type": "application/x-www-form-urlencoded"}
        self.post(
            "", {**project, "contact_email": "a@example.org", "default_currency": NO_CURRENCY}
        )
        reply = self.watch.request(
            "", f"/api/projects/{PROJECT}/token", {"Authorization": f"Basic {basic}"}
        )
        # A token, since a password would be hashed again on every request.
        self.headers["Authorization"] = f"Bearer {json.loads(reply)['token']}"
        for person in PEOPLE:
            self.post(f"/{PROJECT}/members", {"name": f"Player {person}"})

    def post(self, route: str, form: dict[str, Any], what: str = "") -> None:
        self.watch.request(
            what, f"/api/projects{route}", self.headers, "POST", urlencode(form, doseq=True)
        )

    def log(self) -> None:
        table = self.dice.sample(PEOPLE, 4)
        bill = {"date": "2026-01-01", "what": "round", "amount": 4, "bill_type": "Expense"}
        self.post(f"/{PROJECT}/bills", {**bill, "payer": table[0], "payed_for": table}, "log")

    def view_totals(self) -> None:
        """The totals as JSON, which spares it the drawing of its page."""
        self.watch.request("totals", f"/api/projects/{PROJECT}/statistics", self.headers)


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
