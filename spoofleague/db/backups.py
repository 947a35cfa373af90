"""Checked copies of the SQLite database, taken while the site runs."""

import fcntl
import filecmp
import json
import os
import re
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime
from itertools import count
from pathlib import Path

from django.conf import settings
from django.db import connection

from spoofleague.db.sqlite.wal import connect

DAILY_KEPT = 7
DAILIES_AFTER_UPGRADE = 30  # a copy from before an upgrade goes once this many have been made
DRAFT_SUFFIX = ".partial"
# Each backup's name, in the order that they were made, and how many daily ones were made after it.
# It lies among them, where no restore puts it back, and it holds no time that a clock could spoil.
LEDGER = "order.json"
_DAILY = re.compile(r"daily-\d{4}-\d\d-\d\d\.sqlite3")
_BEFORE_UPGRADE = re.compile(r"before-\w+\.\d{4}_.+\.sqlite3")  # named for a migration


class BackupFailed(Exception):
    pass


class DatabaseDamaged(BackupFailed):
    pass


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"]).resolve()


def size_of(file: Path | str) -> int:
    try:
        return os.stat(file).st_size
    except FileNotFoundError:
        return 0


def shows_damage(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def has_tables(database: sqlite3.Connection) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master LIMIT 1").fetchall())


def is_sound(file: Path) -> bool:
    """It reads every page. An error that says nothing about the file's contents is raised."""
    if not size_of(file):
        return False
    try:
        with connect(file) as database:
            verdict = database.execute("PRAGMA integrity_check(1)").fetchall()
            return verdict == [("ok",)] and has_tables(database)
    except sqlite3.Error as error:
        if shows_damage(error):
            return False
        raise


def newest_first() -> list[str]:
    return list(reversed(_read_ledger()))


def newest_good() -> str:
    """Its name, or nothing. Each is checked now: it may be from a release that checked none."""
    return next(filter(_is_good, newest_first()), "")


def last_made() -> datetime | None:
    """When the newest backup was written, if there is one."""
    for name in newest_first():
        with suppress(OSError):
            return datetime.fromtimestamp((folder() / name).stat().st_mtime, UTC)
    return None


def has_room() -> bool:
    with suppress(OSError):
        return shutil.disk_usage(folder()).free > size_of(database_file())
    return True


def make_manual(target: Path) -> None:
    if target.parent.resolve() != folder().resolve():
        copy_database(target)
        return
    with _ledger() as later_dailies:
        copy_database(target)
        later_dailies[target.name] = 0


def make_daily(today: date) -> None:
    """Make today's copy if there is none, and only then let older ones go."""
    target = folder() / f"daily-{today}.sqlite3"
    if target.exists():
        return
    with _ledger() as later_dailies:
        if target.exists():  # another scheduler made it meanwhile
            return
        _clear_abandoned_drafts()
        copy_database(target)
        for name in later_dailies:
            later_dailies[name] += 1
        later_dailies[target.name] = 0
        for name in list(_outlived(later_dailies)):
            (folder() / name).unlink(missing_ok=True)
            del later_dailies[name]


def copy_before_upgrade(step: str) -> Path:
    """No earlier copy is overwritten. Trying again adds one only if the database has changed."""
    names = (f"before-{step}.sqlite3" if n == 1 else f"before-{step}-{n}.sqlite3" for n in count(1))
    with _ledger() as later_dailies:
        _clear_abandoned_drafts()
        copy = folder() / next(name for name in names if name not in later_dailies)
        copy_database(copy)
        for earlier in folder().glob(f"before-{step}*.sqlite3"):
            if earlier != copy and filecmp.cmp(earlier, copy, shallow=False):
                copy.unlink()
                copy = earlier
                del later_dailies[copy.name]
                break
        later_dailies[copy.name] = 0
    return copy


def copy_database(target: Path) -> Path:
    """Write one self-contained file. It gets its name once it is checked and on the disk."""
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(DRAFT_SUFFIX, dir=target.parent) as drafts:
            draft = Path(drafts, target.name).resolve()
            draft.touch(mode=0o600)
            with connect(database_file()) as live, connect(draft) as copy:
                copy.execute("PRAGMA fullfsync=ON")
                live.backup(copy)  # one snapshot; under WAL it keeps no writer waiting
                copy.execute("PRAGMA journal_mode=DELETE")
            if not is_sound(draft):
                raise sqlite3.DatabaseError("the copy is damaged")
            draft.replace(target)
        with _opened(target.parent) as descriptor:
            os.fsync(descriptor)
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError, sqlite3.Error):
            if not is_sound(database_file()):
                raise DatabaseDamaged("The database is damaged.") from error
        raise BackupFailed(f"Could not write the backup {target}: {error}.") from error
    return target


def write_whole(file: Path, text: str) -> None:
    """A reader finds the old text or the new, and never a part."""
    with tempfile.TemporaryDirectory(DRAFT_SUFFIX, dir=file.parent) as drafts:
        draft = Path(drafts, file.name)
        draft.touch(mode=0o600)
        draft.write_text(text)
        draft.replace(file)


def _is_good(name: str) -> bool:
    with suppress(OSError, sqlite3.Error):
        return is_sound(folder() / name)
    return False


def _outlived(later_dailies: dict[str, int]) -> Iterator[str]:
    good_dailies = 0
    for name, later in reversed(later_dailies.items()):
        if _DAILY.fullmatch(name):
            if good_dailies == DAILY_KEPT:
                yield name
            elif _is_good(name):
                good_dailies += 1
        elif _BEFORE_UPGRADE.fullmatch(name) and later >= DAILIES_AFTER_UPGRADE:
            yield name


@contextmanager
def _ledger() -> Iterator[dict[str, int]]:
    """For one process at a time. It is saved unless the block fails."""
    try:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        with _opened(folder()) as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            later_dailies = _read_ledger()
            yield later_dailies
            write_whole(folder() / LEDGER, json.dumps(later_dailies, indent=2))
    except OSError as error:
        raise BackupFailed(f"Could not write the backup in {folder()}: {error}.") from error


def _read_ledger() -> dict[str, int]:
    """The backups that are there. One that is not listed starts its count now, so it is kept."""
    try:
        stored = json.loads((folder() / LEDGER).read_text())
        listed = {name: int(later) for name, later in stored.items() if (folder() / name).exists()}
    except (OSError, ValueError, TypeError, AttributeError):
        listed = {}
    others = [path for path in folder().glob("*.sqlite3") if path.name not in listed]
    return listed | {path.name: 0 for path in sorted(filter(Path.exists, others), key=_likely_age)}


def _likely_age(path: Path) -> tuple[bool, str, float]:
    """Oldest first. A date ahead is from a wrong clock, and copying a folder changes its times."""
    written = path.stat().st_mtime
    named = re.search(r"\d{4}-\d\d-\d\d", path.name)
    day = named[0] if named else str(datetime.fromtimestamp(written, UTC).date())
    return day <= str(datetime.now(UTC).date()), day, written


def _clear_abandoned_drafts() -> None:
    """A process that is killed in mid-copy leaves its draft behind."""
    for drafts in folder().glob(f"*{DRAFT_SUFFIX}"):
        with suppress(FileNotFoundError):
            if abs(time.time() - drafts.stat().st_mtime) > 3600:
                shutil.rmtree(drafts)


@contextmanager
def _opened(directory: Path) -> Iterator[int]:
    descriptor = os.open(directory, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
