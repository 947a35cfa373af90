"""Consistent copies of the SQLite database, taken while the site runs."""

import filecmp
import os
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from datetime import date
from itertools import count
from pathlib import Path

from django.conf import settings
from django.db import connection

DAILY_KEPT = 7
DRAFT_SUFFIX = ".partial"


class BackupFailed(Exception):
    pass


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"]).resolve()


def copy_database(target: Path) -> Path:
    """Write one self-contained file. It gets its name only once it is whole and on the disk."""
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(DRAFT_SUFFIX, dir=target.parent) as drafts:
            draft = Path(drafts, target.name)
            draft.touch(mode=0o600)
            with (
                closing(sqlite3.connect(f"{database_file().as_uri()}?mode=rw", uri=True)) as live,
                closing(sqlite3.connect(draft)) as copy,
            ):
                copy.execute("PRAGMA fullfsync=ON")
                live.backup(copy)  # one snapshot; under WAL it keeps no writer waiting
                copy.execute("PRAGMA journal_mode=DELETE")
            draft.replace(target)
        _sync_folder(target.parent)
    except (OSError, sqlite3.Error) as error:
        raise BackupFailed(f"Could not write the backup {target}: {error}.") from error
    return target


def make_daily(today: date) -> None:
    """Make today's copy if there is none, and only then let the oldest go."""
    target = folder() / f"daily-{today}.sqlite3"
    if target.exists():
        return
    copy_database(target)
    # One that is dated ahead, by a wrong clock, takes the place of none of these.
    earlier = [path for path in folder().glob("daily-????-??-??.sqlite3") if path < target]
    for old in sorted(earlier, reverse=True)[DAILY_KEPT - 1 :]:
        old.unlink(missing_ok=True)
    _clear_abandoned_drafts()


def copy_before_upgrade(step: str) -> Path:
    """No earlier copy is overwritten. Trying again adds one only if the database has changed."""
    _clear_abandoned_drafts()
    names = (f"before-{step}.sqlite3" if n == 1 else f"before-{step}-{n}.sqlite3" for n in count(1))
    copy = copy_database(next(folder() / name for name in names if not (folder() / name).exists()))
    for earlier in folder().glob(f"before-{step}*.sqlite3"):
        if earlier != copy and filecmp.cmp(earlier, copy, shallow=False):
            copy.unlink()
            return earlier
    return copy


def _clear_abandoned_drafts() -> None:
    """A process that is killed in mid-copy leaves its draft behind."""
    for drafts in folder().glob(f"*{DRAFT_SUFFIX}"):
        with suppress(FileNotFoundError):
            if abs(time.time() - drafts.stat().st_mtime) > 3600:
                shutil.rmtree(drafts)


def _sync_folder(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
