"""Backups in a folder that the operator chose."""

import errno
import fcntl
import os
import shutil
from datetime import date
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command
from django.db import connections

from spoofleague.db import backup_file, backup_ledger, backups, damage
from spoofleague.serving import daily_backup
from tests.spoofleague.db.test_backups import make_dailies

APRIL = date(2026, 4, 1)


@pytest.fixture
def chosen(live, settings, tmp_path_factory):
    settings.BACKUP_DIR = tmp_path_factory.mktemp("disk") / "what's #1?"
    return settings.BACKUP_DIR


def contents(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mode)
        for path in folder.rglob("*")
        if path.is_file()
    }


def test_every_kind_goes_there_privately_with_the_secret_key(chosen, settings):
    make_dailies(1)
    backups.copy_before_upgrade("games.0002_guests")
    call_command("backup")
    keys = [backup_file.key_in(path) for path in chosen.glob("*.sqlite3")]
    assert keys == [settings.SECRET_KEY] * 3
    assert not any(path.stat().st_mode & 0o077 for path in [chosen, *chosen.iterdir()])
    assert not backup_ledger.own_folder().exists()
    assert daily_backup.plan() == f"Daily backups go in {chosen}"


def test_other_peoples_files_are_never_changed_counted_or_offered(chosen):
    (chosen / "film.partial").mkdir(parents=True)
    for name in ("order.json", "secret_key", "film.partial/reel", "accounts.sqlite3"):
        (chosen / name).write_text("theirs")
    os.utime(chosen / "film.partial", (0, 0))
    for day in ("2020-01-01", "2026-03-01"):
        shutil.copy(backups.database_file(), chosen / f"daily-{day}.sqlite3")
    theirs = contents(chosen)
    assert (backups.newest_first(), backups.last_made()) == ([], None)

    make_dailies(1)
    make_dailies(1)
    assert [path.name for path in backups.newest_first()] == ["daily-2026-03-01-2.sqlite3"]
    make_dailies(9)
    assert len(backups.newest_first()) == 7
    assert theirs.items() <= contents(chosen).items()


def test_a_second_site_writes_nothing_there_and_says_why(chosen, settings):
    make_dailies(7)
    before = contents(chosen)
    settings.SECRET_KEY = "another site's"
    with pytest.raises(backups.BackupFailed, match=r"another secret key.*daily-2026-03-07"):
        backups.make_daily(APRIL)
    with pytest.raises(CommandError, match="another secret key"):
        call_command("backup")
    assert backups.newest_good() == ""
    with pytest.raises(damage.Unusable, match="restore_backup daily-2026-03-07"):
        damage.refuse_if_backups_remain()
    assert contents(chosen) == before


def test_backups_still_go_in_their_turn_if_the_ledger_is_lost(chosen):
    make_dailies(7)
    backup_ledger.file_in(chosen).unlink()
    make_dailies(7, APRIL)
    assert {path.name[:13] for path in chosen.glob("*.sqlite3")} == {"daily-2026-04"}


def test_a_folder_that_vanished_is_not_made_again_and_no_empty_site_starts(chosen):
    make_dailies(1)
    made = backups.last_made()
    assert made.timestamp() == pytest.approx(backups.newest_first()[0].stat().st_mtime, abs=1e-3)
    shutil.rmtree(chosen)
    with pytest.raises(backups.BackupFailed, match="is not there"):
        make_dailies(1)
    assert daily_backup.plan().startswith("No backups can be made.")
    assert not chosen.exists()
    assert backups.last_made() == made
    with pytest.raises(damage.Unusable):
        damage.refuse_if_backups_remain()
    chosen.mkdir()
    make_dailies(1)
    assert len(backups.newest_first()) == 1


def test_the_empty_folder_under_an_unmounted_disk_gets_no_backup(chosen, monkeypatch):
    mounts = {"/", str(chosen)}
    monkeypatch.setattr(os.path, "ismount", lambda path: str(path) in mounts)
    make_dailies(1)
    mounts.remove(str(chosen))
    shutil.rmtree(chosen)
    chosen.mkdir()
    with pytest.raises(backups.BackupFailed, match="Mount its disk"):
        backups.make_daily(APRIL)
    assert not any(chosen.iterdir())


def test_a_file_in_the_folders_place_is_named(chosen):
    chosen.write_text("in the way")
    with pytest.raises(backups.BackupFailed, match="cannot be written to"):
        make_dailies(1)
    assert backups.last_made() is None


def test_the_folder_needs_no_locks_modes_or_flushing(chosen, monkeypatch):
    chosen.mkdir()

    def refusing_the_folder(call):
        def refuse(descriptor, *more):
            if os.path.samestat(os.fstat(descriptor), chosen.stat()):
                raise OSError(errno.ENOTSUP, "Operation not supported")
            return call(descriptor, *more)

        return refuse

    monkeypatch.setattr(fcntl, "flock", refusing_the_folder(fcntl.flock))
    monkeypatch.setattr(os, "fsync", refusing_the_folder(os.fsync))
    monkeypatch.setattr(os, "chmod", Mock(side_effect=PermissionError))
    make_dailies(8)
    assert backups.newest_good() == "daily-2026-03-08.sqlite3"


def test_a_day_that_has_its_backup_gives_a_syncing_service_nothing_to_do(chosen):
    make_dailies(1)
    before = {path: path.stat().st_ino for path in chosen.iterdir()}
    make_dailies(1)
    assert {path: path.stat().st_ino for path in chosen.iterdir()} == before


def test_those_left_in_the_data_folder_go_when_they_would_have(chosen, settings):
    def left():
        return sorted(path.name[:6] for path in backup_ledger.own_folder().glob("*.sqlite3"))

    settings.BACKUP_DIR = None
    make_dailies(2)
    backups.copy_before_upgrade("games.0002_guests")
    call_command("backup")
    settings.BACKUP_DIR = chosen
    assert backups.newest_good().startswith("manual-")
    make_dailies(6, APRIL)
    assert left() == ["before", "daily-", "manual"]
    make_dailies(29, APRIL)
    assert left() == ["before", "manual"]
    make_dailies(30, APRIL)
    assert left() == ["manual"]


def test_on_postgresql_serve_says_that_it_makes_no_backups(chosen, monkeypatch):
    monkeypatch.setattr(connections["default"], "vendor", "postgresql")
    assert "makes no backups" in daily_backup.plan()
    assert "SPOOFLEAGUE_BACKUP_DIR is not used" in daily_backup.plan()
    with pytest.raises(CommandError, match="pg_restore"):
        call_command("restore_backup", "daily-2026-03-01.sqlite3")
    assert not chosen.exists()


def test_a_backup_from_a_shell_without_the_setting_says_where_the_others_are(
    chosen, settings, capsys
):
    make_dailies(1)
    settings.BACKUP_DIR = None
    call_command("backup")
    assert f"Earlier backups went to {chosen}." in capsys.readouterr().err
