"""The real `serve`, behind PgBouncer in transaction mode."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import urllib3

from benchmarks import services
from benchmarks.book import Book
from benchmarks.importing import made_up_rows
from tests.spoofleague.serving.conftest import serve, started, wait_until_greeted

GAMES = 600  # more than one fetch from a cursor


def open_connections(url, count):
    """The pooler then gives each transaction the next of these in turn."""
    with ExitStack() as stack:
        for _ in range(count):
            stack.enter_context(psycopg.connect(url)).execute("SELECT 1")


def test_two_servers_start_together_and_one_imports_exports_and_recounts(tmp_path):
    with ExitStack() as running:
        database = started(lambda: services.postgres(tmp_path), running)
        pooler = started(lambda: services.pgbouncer(tmp_path, database), running)
        open_connections(pooler.url, 5)
        settings = {"DATABASE_URL": pooler.url}
        site, other = sites = [serve(tmp_path, settings, name=name) for name in "ab"]
        for each in sites:
            each.launch()
            running.callback(each.kill)
        wait_until_greeted(other)
        other.kill()
        site.wait_until_ready()
        book = Book(tmp_path, settings)
        applied = book.rows("SELECT app, name FROM django_migrations")
        assert len(applied) == len(set(applied)) > 0
        assert not book.rows("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'")

        leagues = f"{site.url}/api/v1/leagues/"
        league = urllib3.request("POST", leagues, json={"name": "Pub"}, timeout=60).json()

        def send(method, path, **body):
            url = f"{leagues}{league['slug']}/{path}"
            headers = {"Authorization": f"Bearer {league['token']}"}
            reply = urllib3.request(method, url, headers=headers, timeout=60, **body)
            assert reply.status in (200, 201), site.output()
            return reply

        sheet = {"file": ("old.csv", "\n".join(";".join(row) for row in made_up_rows(GAMES)))}
        assert send("POST", "imports/", fields=sheet).json()["imported"] == GAMES
        assert send("POST", "imports/", fields=sheet).json()["imported"] == 0
        send("PATCH", "", json={"time_zone": "Asia/Tokyo"})
        king = send("GET", "crowns/").json()["results"][0]["player"]["id"]
        newcomer = send("POST", "players/", json={"name": "Newcomer"}).json()["id"]
        send("POST", f"players/{king}/merge/", json={"into": newcomer})
        send("POST", f"players/{newcomer}/forget/")

        with ThreadPoolExecutor(2) as readers:
            paths = ["export.csv", "export.json", "export.xlsx"] * 2
            exports = list(readers.map(lambda path: send("GET", path), paths))
        assert len(exports[0].data.splitlines()) == 1 + GAMES
