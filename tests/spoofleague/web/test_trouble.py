"""What pages, routes and the health check say of a damaged database and of a full disk."""

import errno
import sqlite3
import tempfile
from unittest.mock import Mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection

from spoofleague.db import backups, damage
from spoofleague.web.middleware import SPOOLING_ERROR

RESTORE = "spoofleague restore_backup daily-2026-03-10.sqlite3"
NO_ROOM = OSError(errno.ENOSPC, "No space left on device")


@pytest.fixture
def with_a_backup(db, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL has no file of ours.")
    monkeypatch.setattr(backups, "newest_good", lambda: "daily-2026-03-10.sqlite3")
    yield
    assert damage.check() is None


def damaged(table):
    def query(execute, sql, *rest):
        if table in sql:
            error = sqlite3.DatabaseError("database disk image is malformed")
            error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
            with connection.wrap_database_errors:
                raise error
        return execute(sql, *rest)

    return connection.execute_wrapper(query)


def test_damage_shows_on_an_owners_kept_home_until_it_is_gone(with_a_backup, crew, owner, member):
    assert RESTORE not in owner.get(crew.page()).text
    damage.record()
    assert RESTORE in owner.get(crew.page()).text
    assert RESTORE not in member.get(crew.page()).text
    damage.check()
    assert RESTORE not in owner.get(crew.page()).text


def test_a_reply_that_damage_stops_names_the_backup_and_no_path(
    with_a_backup, crew, member, client, settings
):
    with damaged("games_game"):
        home = member.get(crew.page())
        replies = [member.get(crew.page("games/")), crew.api.get(crew.route("games/"))]
    with damaged("leagues_ratecount"):
        replies += [client.post("/api/v1/leagues/"), client.get("/healthz/scheduler")]
    assert [reply.status_code for reply in [home, *replies]] == [200, 503, 503, 503, 503]
    for reply in [home, *replies]:
        assert RESTORE in reply.text
        assert str(settings.DATA_DIR) not in reply.text


def test_on_a_full_disk_every_reply_says_so(crew, owner, client, monkeypatch):
    for opener in ("TemporaryFile", "NamedTemporaryFile"):
        monkeypatch.setattr(tempfile, opener, Mock(side_effect=NO_ROOM))
    monkeypatch.setattr("django.core.files.temp.NamedTemporaryFile", Mock(side_effect=NO_ROOM))
    owner.raise_request_exception = False
    owner.handler.enforce_csrf_checks = True  # whose middleware is the first to read the upload
    owner.cookies["csrftoken"] = "c" * 32
    link = owner.get(crew.route("export.csv"), headers={"Accept": "text/html"})
    replies = [
        link,
        client.get("/healthz/scheduler"),
        crew.api.get(crew.route("export.json")),
        crew.api.post(crew.route("imports/"), **{SPOOLING_ERROR: NO_ROOM}),
        owner.post(crew.page("import/"), {"file": SimpleUploadedFile("a.csv", bytes(3_000_000))}),
    ]
    assert [(r.status_code, "disk is full" in r.text) for r in replies] == [(503, True)] * 5
    assert "disk is full" in replies[-1]["X-Trouble"]
    assert link["Content-Type"].startswith("text/html")
    assert "disk is full" in owner.get(crew.page()).text


def test_a_page_is_read_on_a_full_disk_by_a_phone_whose_sign_in_is_due_for_renewal(
    clock, crew, member
):
    def full(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    clock.shift(2 * 24 * 3600)
    with connection.execute_wrapper(full):
        assert member.get(crew.page("games/")).status_code == 200
