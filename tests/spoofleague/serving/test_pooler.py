"""The real `serve`, behind PgBouncer in transaction mode."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import urllib3

from benchmarks import services
from benchmarks.book import Book
from benchmarks.drills.crowd import call
from benchmarks.importing import made_up_rows
from tests.spoofleague.serving.conftest import started

GAMES = 600  # more than one fetch from a cursor


def open_connections(url, count):
    """The pooler then gives each transaction the next of these in turn."""
    with ExitStack() as stack:
        for _ in range(count):
            stack.enter_context(psycopg.connect(url)).execute("SELECT 1")


def test_the_site_restarts_imports_exports_and_recounts_through_a_pooler(tmp_path):
    with ExitStack() as running:
        database = started(lambda: services.postgres(tmp_path), running)
        pooler = started(lambda: services.pgbouncer(tmp_path, database), running)
        open_connections(pooler.url, 5)
        settings = {"DATABASE_URL": pooler.url}
        site = running.enter_context(services.serve(tmp_path, settings, "--no-scheduler"))
        book = Book(tmp_path, settings)
        (crew,) = book.seed(1)
        site.stop()
        assert not book.rows("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'")
        site.start()

        def send(method, path, **body):
            url = f"{site.url}/api/v1/leagues/{crew.slug}/{path}"
            headers = {"Authorization": f"Bearer {crew.token}"}
            reply = urllib3.request(method, url, headers=headers, timeout=60, **body)
            assert reply.status in (200, 201), site.output()
            return reply.json()

        sheet = {"file": ("old.csv", "\n".join(";".join(row) for row in made_up_rows(GAMES)))}
        assert send("POST", "imports/", fields=sheet)["imported"] == GAMES
        assert send("POST", "imports/", fields=sheet)["imported"] == 0
        send("PATCH", "", json={"time_zone": "Asia/Tokyo"})
        newcomer = send("POST", "players/", json={"name": "Newcomer"})["id"]
        send("POST", f"players/{crew.king}/merge/", json={"into": newcomer})
        send("POST", f"players/{newcomer}/forget/")

        with ThreadPoolExecutor(2) as readers:
            paths = ["export.csv", "export.json", "export.xlsx"] * 2
            exports = list(readers.map(lambda path: call(site.port, crew, path), paths))
        assert [status for status, _ in exports] == [200] * 6
        assert len(exports[0][1].splitlines()) == 1 + crew.games + GAMES
