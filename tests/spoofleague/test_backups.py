import os
import sqlite3
import threading
from contextlib import closing
from datetime import date

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, connections

from spoofleague import backups
from spoofleague.tasks import back_up_daily


@pytest.fixture
def live(tmp_path, settings, monkeypatch):
    """A small database in WAL mode that stands in for the site's."""
    settings.DATA_DIR = tmp_path
    path = tmp_path / "what's #1?.sqlite3"
    monkeypatch.setitem(connection.settings_dict, "NAME", path)
    monkeypatch.setattr(connections["default"], "vendor", "sqlite")
    with closing(sqlite3.connect(path, check_same_thread=False)) as database:
        database.executescript(
            "PRAGMA journal_mode=WAL; CREATE TABLE entry (amount); INSERT INTO entry VALUES (0)"
        )
        yield database


def ask(path, query):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchone()[0]


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_copies_taken_during_writes_hold_only_whole_transactions(live, tmp_path):
    done = threading.Event()

    def write():
        while not done.is_set():
            with live:
                live.executemany("INSERT INTO entry VALUES (?)", [[1]] * 200 + [[-200]])

    writer = threading.Thread(target=write)
    writer.start()
    try:
        copies = [backups.copy_database(tmp_path / f"{number}.copy") for number in range(10)]
    finally:
        done.set()
        writer.join()
    assert {ask(copy, "PRAGMA integrity_check") for copy in copies} == {"ok"}
    assert {ask(copy, "SELECT sum(amount) FROM entry") for copy in copies} == {0}
    assert ask(copies[-1], "SELECT count(*) FROM entry") > 1


def test_a_backup_is_one_private_file_with_what_was_still_in_the_wal(live, capsys):
    call_command("backup")
    (copy,) = backups.folder().iterdir()
    assert capsys.readouterr().out == f"{copy}\n"
    assert copy.stat().st_mode & 0o777 == 0o600
    assert ask(copy, "PRAGMA journal_mode") == "delete"
    assert ask(copy, "SELECT count(*) FROM entry") == 1


def test_seven_daily_copies_are_kept_and_no_other_file_is_touched(live):
    backups.copy_database(backups.folder() / "before-games.0002.sqlite3")
    for day in range(1, 11):
        backups.make_daily(date(2026, 3, day))
    assert names(backups.folder()) == [
        "before-games.0002.sqlite3",
        *(f"daily-2026-03-{day:02}.sqlite3" for day in range(4, 11)),
    ]


def test_a_second_run_on_one_day_leaves_the_days_copy_alone(live):
    backups.make_daily(date(2026, 3, 1))
    live.executescript("DELETE FROM entry")
    backups.make_daily(date(2026, 3, 1))
    (copy,) = backups.folder().iterdir()
    assert ask(copy, "SELECT count(*) FROM entry") == 1


def test_a_failed_daily_copy_leaves_no_file_and_costs_no_old_one(live):
    for day in range(1, 8):
        backups.make_daily(date(2026, 3, day))
    before = names(backups.folder())
    live.close()
    backups.database_file().write_bytes(b"not a database" * 100)
    with pytest.raises(backups.BackupFailed, match="not a database"):
        backups.make_daily(date(2026, 3, 8))
    assert names(backups.folder()) == before


def test_copies_dated_by_a_clock_that_ran_ahead_push_out_no_true_one(live):
    for day in [*(date(2027, 1, n) for n in range(1, 7)), *(date(2026, 3, n) for n in range(1, 9))]:
        backups.make_daily(day)
    true_ones = [name for name in names(backups.folder()) if "2026" in name]
    assert true_ones == [f"daily-2026-03-{day:02}.sqlite3" for day in range(2, 9)]


def test_a_copy_from_before_an_upgrade_is_never_overwritten_nor_made_twice(live):
    first = backups.copy_before_upgrade("games.0002")
    assert backups.copy_before_upgrade("games.0002") == first
    live.executescript("DELETE FROM entry")
    second = backups.copy_before_upgrade("games.0002")
    assert names(backups.folder()) == ["before-games.0002-2.sqlite3", "before-games.0002.sqlite3"]
    assert [ask(copy, "SELECT count(*) FROM entry") for copy in (first, second)] == [1, 0]


def test_the_draft_of_a_killed_backup_is_cleared(live):
    for name in ("old.partial", "running.partial"):
        (backups.folder() / name).mkdir(parents=True)
    os.utime(backups.folder() / "old.partial", (0, 0))
    backups.make_daily(date(2026, 3, 1))
    assert names(backups.folder()) == ["daily-2026-03-01.sqlite3", "running.partial"]


def test_backup_overwrites_nothing(live):
    with pytest.raises(CommandError, match="already exists"):
        call_command("backup", str(backups.database_file()))


def test_backup_says_when_there_is_no_database(live, tmp_path, monkeypatch):
    monkeypatch.setitem(connection.settings_dict, "NAME", tmp_path / "missing.sqlite3")
    with pytest.raises(CommandError, match="no database at"):
        call_command("backup")


def test_on_postgresql_backup_points_to_pg_dump_and_the_daily_task_rests(live, monkeypatch):
    monkeypatch.setattr(connections["default"], "vendor", "postgresql")
    with pytest.raises(CommandError, match="pg_dump"):
        call_command("backup")
    back_up_daily()
    assert not backups.folder().exists()
