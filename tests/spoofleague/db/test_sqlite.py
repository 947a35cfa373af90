"""The SQLite backend, on files of its own."""

import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest
from django.db import OperationalError, connection, connections

from spoofleague.db import backups, damage, disk
from spoofleague.db.sqlite import wal
from spoofleague.db.sqlite.base import DatabaseWrapper


@pytest.fixture
def file(tmp_path):
    return tmp_path / "spoofleague.sqlite3"


@pytest.fixture
def site(file, settings, monkeypatch, django_db_blocker):
    settings.DATA_DIR = file.parent
    monkeypatch.setitem(connection.settings_dict, "NAME", file)
    monkeypatch.setattr(connections["default"], "vendor", "sqlite")
    options = {"init_command": "PRAGMA journal_mode=WAL"}
    site = DatabaseWrapper(connection.settings_dict | {"OPTIONS": options})
    with django_db_blocker.unblock(), closing(site):
        site.cursor().execute("CREATE TABLE entry (data)")
        yield site


def log_of(file):
    return Path(f"{file}-wal")


def fill_the_log(site):
    site.cursor().execute("INSERT INTO entry VALUES (zeroblob(%s))", [wal.LARGEST_LOG + 100_000])


def test_nothing_is_checkpointed_while_another_connection_writes(site, file):
    fill_the_log(site)
    with wal.connect(file) as writer:
        writer.execute("BEGIN IMMEDIATE")
        site.commit()
        assert file.stat().st_size < wal.LARGEST_LOG
    site.commit()
    assert file.stat().st_size > wal.LARGEST_LOG
    site.cursor().execute("INSERT INTO entry VALUES (1)")
    assert log_of(file).stat().st_size <= wal.LARGEST_LOG


def test_nobody_can_write_during_a_checkpoint(site, file):
    refusals = []

    def write(statement):
        try:
            writer.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            refusals.append((statement, str(error)))

    fill_the_log(site)
    with wal.connect(file, timeout=0) as writer:
        site.connection.set_trace_callback(write)
        site.commit()
    assert refusals == [("PRAGMA wal_checkpoint(PASSIVE)", "database is locked")]


def test_old_pages_leave_the_log_once_nobody_reads_it(site, file):
    site.cursor().execute("INSERT INTO entry VALUES ('Wilhelmina')")
    site.cursor().execute("DELETE FROM entry")
    with wal.connect(file) as reader:
        reader.executescript("BEGIN; SELECT * FROM entry")
        assert not wal.truncate(file, site.connection)
        assert b"Wilhelmina" in log_of(file).read_bytes()
    assert wal.truncate(file, site.connection)
    assert b"Wilhelmina" not in log_of(file).read_bytes()


def test_a_stop_says_when_a_reader_keeps_changes_in_the_log(site, file):
    with wal.connect(file) as reader:
        reader.executescript("BEGIN; SELECT * FROM entry")
        site.cursor().execute("INSERT INTO entry VALUES (1)")
        with pytest.raises(sqlite3.OperationalError, match="another program"):
            wal.empty_log(file, seconds=0)


def test_files_that_others_could_read_become_private(site, file):
    files = [file, log_of(file), Path(f"{file}-shm")]
    assert [path.stat().st_mode & 0o777 for path in files] == [0o600] * 3
    for path in files:
        path.chmod(0o664)
    with closing(site.copy()) as another:
        another.connect()
    assert [path.stat().st_mode & 0o777 for path in files] == [0o600] * 3


@pytest.mark.parametrize("state", ["missing", "no bytes", "no tables"])
def test_no_empty_site_is_made_until_the_backups_are_put_aside(site, file, state):
    backups.make_daily(date(2026, 3, 1))
    site.cursor().execute("DROP TABLE entry")
    site.close()
    if state != "no tables":
        file.unlink()
    if state == "no bytes":
        file.touch()
    with pytest.raises(damage.Unusable, match=r"(?s)restore_backup daily-2026-03-01.*afresh"):
        site.connect()
    assert file.exists() == (state != "missing")
    backups.folder().rename(file.with_name("aside"))
    site.cursor().execute("CREATE TABLE entry (data)")


def test_a_query_that_meets_damage_names_the_backup_and_tells_other_processes(site, file):
    backups.make_daily(date(2026, 3, 1))
    site.close()
    file.write_bytes(file.read_bytes()[:4096] + bytes(4096))
    with pytest.raises(damage.Unusable, match="restore_backup daily-2026-03-01"):
        site.cursor().execute("SELECT * FROM entry")
    assert damage.known() == damage.Damage("daily-2026-03-01.sqlite3")


def test_only_a_want_of_room_is_blamed_on_the_disk(site):
    site.cursor().execute("PRAGMA max_page_count=3")
    with pytest.raises(OperationalError) as full:
        fill_the_log(site)
    with pytest.raises(OperationalError) as other:
        site.cursor().execute("SELECT * FROM nowhere")
    assert (disk.is_to_blame(full.value), disk.is_to_blame(other.value)) == (True, False)
    assert not disk.is_to_blame(FileNotFoundError())
