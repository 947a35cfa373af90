"""The real `serve`, as processes."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from benchmarks import services
from benchmarks.book import Book
from benchmarks.services import is_alive, status_of, wait_until
from tests.spoofleague.serving.conftest import children, run, serve


def test_ctrl_c_stops_every_process_without_a_complaint(folder):
    site = services.serve(folder, None, "--workers", "2")
    site.popen_options["start_new_session"] = True
    with site:
        wait_until(lambda: Book(folder).rows("SELECT 1 FROM spoofleague_heartbeat"), "a heartbeat")
        assert status_of(site.port, "/healthz/scheduler") == 200
        family = site.family()
        assert (len(children(site, "web")), len(children(site, "scheduler"))) == (2, 1)
        os.killpg(site.process.pid, signal.SIGINT)  # a terminal signals the whole group
        assert site.process.wait(30) == 0
    assert not any(map(is_alive, family))
    assert site.output().startswith(f"Spoof League is at {site.url}/")
    assert site.output().endswith("Ctrl-C stops the site.\n")


def test_dead_children_are_replaced_and_a_killed_parent_leaves_no_orphan(folder):
    site = services.serve(folder, None, "--skip-checks")
    site.is_ready = lambda: children(site, "web") and children(site, "scheduler")
    with site, closing(HTTPConnection("127.0.0.1", site.port, timeout=60)) as client:
        first_children = site.family()[1:]
        for child in first_children:
            child.kill()
        wait_until(lambda: not any(map(is_alive, first_children)), "the children to die")
        client.request("GET", "/healthz")
        assert client.getresponse().status == 200  # the caller waits, and is not refused
        wait_until(lambda: children(site, "scheduler"), "a new scheduler")
        assert "The web process was ended by signal 9. Starting another." in site.output()

        family = site.family()
        site.process.kill()
        wait_until(lambda: not any(map(is_alive, family)), "the orphans to leave")
        assert status_of(site.port, "/healthz") is None


def test_the_demo_prints_a_link_that_works_on_the_port_that_it_serves(seeded):
    site = serve(seeded[0])  # the demo opens a made-up league that is already there
    site.command = [*services.SPOOFLEAGUE, "demo", "--serve", *site.command[-4:]]
    with site:
        link = re.search(rf"{site.url}(/signin/\S+)", site.output())
        assert status_of(site.port, link[1]) == 200
    assert f'make demo ARGS="--funnel --port {site.port}"' in site.output()


def test_the_demo_keeps_its_backups_out_of_the_real_sites_folder(seeded):
    folder, _ = seeded
    site = services.serve(folder, {"SPOOFLEAGUE_BACKUP_DIR": str(folder / "real")})
    site.command = [*services.SPOOFLEAGUE, "demo", "--serve", *site.command[-2:]]
    with site:
        wait_until(lambda: list(folder.glob("data/backups/daily-*")), "the daily backup")
    assert not (folder / "real").exists()


def test_a_sqlite_that_is_too_old_is_refused_at_start(tmp_path):
    old = "import sqlite3; sqlite3.sqlite_version_info, sqlite3.sqlite_version = (3, 34), '3.34'"
    command = [sys.executable, "-c", f"{old}; from spoofleague.cli import main; main()", "serve"]
    result = subprocess.run(
        command, env=services.environment(tmp_path), capture_output=True, text=True, timeout=60
    )
    assert result.returncode == 1
    assert result.stderr.startswith(
        "This Python comes with SQLite 3.34, and Spoof League needs 3.35"
    )


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("SPOOFLEAGUE_URL", "spoof.example.org", "SPOOFLEAGUE_URL must be a scheme and a host"),
        ("SPOOFLEAGUE_DATA_DIR", f"{__file__}/data", "Cannot use the data folder"),
        ("DATABASE_URL", "postgresql://127.0.0.1:{port}/spoof", "Cannot use the database spoof"),
    ],
)
def test_a_bad_setting_is_explained_without_a_traceback(tmp_path, name, value, message):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings = {name: value.format(port=deaf.getsockname()[1])}
        result = run(tmp_path, "serve", "--skip-checks", "--port", "0", settings=settings)
    assert result.returncode == 1
    assert message in result.stderr
    assert "Traceback" not in result.stderr
