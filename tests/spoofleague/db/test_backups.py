import os
import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import date, timedelta
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, connections

from spoofleague.db import backups, damage
from spoofleague.serving import daily_backup


def ask(path, query):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchone()[0]


def names(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != "order.json")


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
    (copy,) = backups.folder().glob("*.sqlite3")
    assert capsys.readouterr().out == f"{copy}\n"
    assert copy.stat().st_mode & 0o777 == 0o600
    assert ask(copy, "PRAGMA journal_mode") == "delete"
    assert ask(copy, "SELECT count(*) FROM entry") == 1


def test_seven_daily_copies_are_kept_and_no_other_file_is_touched(live):
    backups.copy_database(backups.folder() / "before-games.0002_guests.sqlite3")
    for day in range(1, 11):
        backups.make_daily(date(2026, 3, day))
    assert names(backups.folder()) == [
        "before-games.0002_guests.sqlite3",
        *(f"daily-2026-03-{day:02}.sqlite3" for day in range(4, 11)),
    ]


def test_a_second_run_on_one_day_leaves_the_days_copy_alone(live):
    backups.make_daily(date(2026, 3, 1))
    live.executescript("DELETE FROM entry")
    backups.make_daily(date(2026, 3, 1))
    (copy,) = backups.folder().glob("*.sqlite3")
    assert ask(copy, "SELECT count(*) FROM entry") == 1


def test_a_failed_daily_copy_leaves_no_file_and_costs_no_old_one(live):
    for day in range(1, 8):
        backups.make_daily(date(2026, 3, day))
    before = names(backups.folder())
    live.close()
    backups.database_file().write_bytes(b"not a database" * 100)
    with pytest.raises(backups.DatabaseDamaged):
        backups.make_daily(date(2026, 3, 8))
    assert names(backups.folder()) == before


def test_copies_dated_by_a_clock_that_ran_ahead_push_out_no_true_one(live):
    for day in [*(date(2027, 1, n) for n in range(1, 7)), *(date(2026, 3, n) for n in range(1, 9))]:
        backups.make_daily(day)
    assert names(backups.folder()) == [f"daily-2026-03-{day:02}.sqlite3" for day in range(2, 9)]


def zero_a_page(path):
    with path.open("r+b") as file:
        file.seek(4096)
        file.write(bytes(4096))


def make_dailies(days, first=date(2026, 3, 1)):
    for day in range(days):
        backups.make_daily(first + timedelta(days=day))


@pytest.mark.parametrize("spoil", [zero_a_page, lambda path: path.write_bytes(b""), os.unlink])
def test_no_kind_of_backup_is_made_of_a_damaged_database(live, spoil):
    make_dailies(7)
    before = names(backups.folder())
    live.close()
    spoil(backups.database_file())
    with pytest.raises(backups.DatabaseDamaged):
        backups.make_daily(date(2026, 3, 8))
    with pytest.raises(backups.DatabaseDamaged):
        backups.copy_before_upgrade("games.0002_guests")
    with pytest.raises(CommandError, match=r"restore_backup daily-2026-03-07\.sqlite3"):
        call_command("backup")
    assert names(backups.folder()) == before


def test_a_damaged_backup_is_not_one_of_the_seven_nor_the_one_to_restore(live):
    make_dailies(7)
    zero_a_page(backups.folder() / "daily-2026-03-07.sqlite3")
    assert backups.newest_good() == "daily-2026-03-06.sqlite3"
    backups.make_daily(date(2026, 3, 8))
    assert "daily-2026-03-01.sqlite3" in names(backups.folder())


def test_the_newest_backup_is_the_last_made_whatever_the_clock_said(live):
    backups.make_daily(date(2026, 3, 1))
    call_command("backup")
    assert backups.newest_good().startswith("manual-")
    backups.make_daily(date(1970, 1, 1))
    assert backups.newest_good() == "daily-1970-01-01.sqlite3"


def test_backups_of_an_earlier_release_are_ordered_by_the_dates_in_their_names(live):
    for day in ("2025-03-02", "2999-01-01", "2025-03-01"):
        backups.copy_database(backups.folder() / f"daily-{day}.sqlite3")
    assert [path.name[6:16] for path in backups.newest_first()] == [
        "2025-03-02",
        "2025-03-01",
        "2999-01-01",
    ]


def test_a_copy_from_before_an_upgrade_goes_with_the_thirtieth_later_daily_one(live):
    make_dailies(2, date(2020, 1, 1))
    copy = backups.copy_before_upgrade("games.0002_guests")
    backups.make_manual(backups.folder() / "before-the-move.sqlite3")
    os.utime(copy, (0, 0))
    make_dailies(10, date(2099, 1, 1))  # the clock is wrong
    live.close()
    shutil.copy(copy, backups.database_file())  # a restore
    make_dailies(19)
    backups.make_daily(date(2026, 3, 19))  # asked again on one day
    assert copy.exists()
    backups.make_daily(date(2026, 3, 20))
    by_hand, *dailies = names(backups.folder())
    assert by_hand == "before-the-move.sqlite3"
    assert [name.split("-")[0] for name in dailies] == ["daily"] * 7


@pytest.mark.parametrize("ledger", ["", "[]", '{"before-games.0002_guests.sqlite3": null}'])
def test_a_count_that_was_lost_starts_again(live, monkeypatch, ledger):
    monkeypatch.setattr(backups, "DAILIES_AFTER_UPGRADE", 2)
    copy = backups.copy_before_upgrade("games.0002_guests")
    backups.make_daily(date(2026, 3, 1))
    (backups.folder() / "order.json").write_text(ledger)
    backups.make_daily(date(2026, 3, 2))
    assert copy.exists()
    backups.make_daily(date(2026, 3, 3))
    assert not copy.exists()


def test_a_copy_from_before_an_upgrade_is_never_overwritten_nor_made_twice(live):
    first = backups.copy_before_upgrade("games.0002_guests")
    assert backups.copy_before_upgrade("games.0002_guests") == first
    live.executescript("DELETE FROM entry")
    second = backups.copy_before_upgrade("games.0002_guests")
    assert names(backups.folder()) == [
        "before-games.0002_guests-2.sqlite3",
        "before-games.0002_guests.sqlite3",
    ]
    assert [ask(copy, "SELECT count(*) FROM entry") for copy in (first, second)] == [1, 0]


def test_the_draft_of_a_killed_backup_is_cleared(live):
    for name in ("spoofleague-old.partial", "spoofleague-running.partial"):
        (backups.folder() / name).mkdir(parents=True)
    os.utime(backups.folder() / "spoofleague-old.partial", (0, 0))
    backups.make_daily(date(2026, 3, 1))
    assert names(backups.folder()) == ["daily-2026-03-01.sqlite3", "spoofleague-running.partial"]


def test_damage_is_found_within_the_hour_and_forgotten_once_restored(
    live, clock, monkeypatch, caplog
):
    monkeypatch.setattr(daily_backup, "Heartbeat", Mock())
    daily_backup.check_and_back_up()
    live.close()
    zero_a_page(backups.database_file())
    clock.shift(timedelta(hours=1))
    daily_backup.check_and_back_up()
    assert damage.known() == damage.Damage("daily-2026-03-11.sqlite3")
    assert damage.known().command in caplog.text

    shutil.copy(backups.folder() / damage.known().backup, backups.database_file())
    daily_backup.check_and_back_up()
    assert damage.known() is None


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
    daily_backup.check_and_back_up()
    assert not backups.folder().exists()
