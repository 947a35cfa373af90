"""Checked copies of the SQLite database, taken while the site runs, and when each may go."""

import fcntl
import filecmp
import os
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime
from itertools import count
from pathlib import Path

from django.conf import settings
from django.db import connection

from spoofleague.db import backup_file, backup_folder, backup_ledger, disk
from spoofleague.db.backup_folder import folder
from spoofleague.db.backup_ledger import BEFORE_UPGRADE, DAILY, own_folder

DAILY_KEPT = 7
DAILIES_AFTER_UPGRADE = 30  # a copy from before an upgrade goes once this many have been made


class BackupFailed(Exception):
    pass


class DatabaseDamaged(BackupFailed):
    pass


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"]).resolve()


def newest_first() -> list[Path]:
    """This site's, with those that it made in its data folder before another was chosen."""
    left_behind = _newest_first_in(own_folder()) if backup_folder.is_chosen() else []
    return _newest_first_in(folder()) + left_behind


def newest_good(among: Iterable[Path] | None = None) -> str:
    """Its name, or nothing. Each is checked now: it may be from a release that checked none."""
    candidates = newest_first() if among is None else among
    return next((path.name for path in candidates if backup_file.is_good(path)), "")


def last_made() -> datetime | None:
    """When the newest backup was written, if there is one. It looks only in the data folder."""
    note = backup_folder.note()
    noted = note.last_made if note and note.folder == str(folder()) else None
    written = max(noted or 0, _last_written_in(own_folder()) or 0)
    return datetime.fromtimestamp(written, UTC) if written else None


def has_room() -> bool:
    with suppress(OSError):
        return shutil.disk_usage(folder()).free > backup_file.size_of(database_file())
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
    with _ledger() as later_dailies:
        if any(
            name.startswith(f"daily-{today}") for name in filter(DAILY.fullmatch, later_dailies)
        ):
            return
        disk.clear_abandoned_drafts(folder())
        copy = copy_database(_unused_name(f"daily-{today}"))
        for name in later_dailies:
            later_dailies[name] += 1
        later_dailies[copy.name] = 0
        for name in list(_outlived(later_dailies)):
            (folder() / name).unlink(missing_ok=True)
            del later_dailies[name]
        if backup_folder.is_chosen():
            _age_those_left_behind()


def copy_before_upgrade(step: str) -> Path:
    """No earlier copy is overwritten. Trying again adds one only if the database has changed."""
    with _ledger() as later_dailies:
        disk.clear_abandoned_drafts(folder())
        copy = copy_database(_unused_name(f"before-{step}"))
        for name in later_dailies:
            earlier = folder() / name
            if name.startswith(f"before-{step}") and filecmp.cmp(earlier, copy, shallow=False):
                copy.unlink()
                copy = earlier
                del later_dailies[name]
                break
        later_dailies[copy.name] = 0
    return copy


def copy_database(target: Path) -> Path:
    """Write one self-contained file. It gets its name once it is checked and on the disk."""
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with disk.drafting(target) as draft:
            backup_file.write(draft, database_file(), settings.SECRET_KEY)
            if not backup_file.is_sound(draft):
                raise sqlite3.DatabaseError("the copy is damaged")
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError, sqlite3.Error):
            if not backup_file.is_sound(database_file(), in_use=True):
                raise DatabaseDamaged("The database is damaged.") from error
        raise BackupFailed(f"Could not write the backup {target}: {error}.") from error
    return target


def _newest_first_in(place: Path) -> list[Path]:
    return [place / name for name in reversed(backup_ledger.read(place))]


def _last_written_in(place: Path) -> float | None:
    for path in _newest_first_in(place):
        with suppress(OSError):
            return path.stat().st_mtime
    return None


def _unused_name(stem: str) -> Path:
    names = (f"{stem}.sqlite3" if n == 1 else f"{stem}-{n}.sqlite3" for n in count(1))
    return next(folder() / name for name in names if not os.path.lexists(folder() / name))


def _outlived(later_dailies: dict[str, int]) -> Iterator[str]:
    good_dailies = 0
    for name, later in reversed(later_dailies.items()):
        if DAILY.fullmatch(name):
            if good_dailies == DAILY_KEPT:
                yield name
            elif backup_file.is_good(folder() / name):
                good_dailies += 1
        elif BEFORE_UPGRADE.fullmatch(name) and later >= DAILIES_AFTER_UPGRADE:
            yield name


def _age_those_left_behind() -> None:
    """What has been erased must leave the data folder's backups as soon as it would have."""
    later_dailies = {name: later + 1 for name, later in backup_ledger.read(own_folder()).items()}
    for kind, most in [(DAILY, DAILY_KEPT), (BEFORE_UPGRADE, DAILIES_AFTER_UPGRADE)]:
        for name in list(filter(kind.fullmatch, later_dailies)):
            if later_dailies[name] >= most:
                (own_folder() / name).unlink(missing_ok=True)
                del later_dailies[name]
    backup_ledger.save(own_folder(), later_dailies)


@contextmanager
def _ledger() -> Iterator[dict[str, int]]:
    """For one process at a time. It is saved unless the block fails."""
    try:
        # In the data folder, since the backup folder may have no locks.
        with disk.opened(settings.DATA_DIR / "backup.lock", os.O_CREAT) as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            backup_folder.prepare()
            later_dailies = backup_ledger.read(folder())
            yield later_dailies
            backup_ledger.save(folder(), later_dailies)
            if backup_folder.is_chosen():
                backup_folder.take_note(_last_written_in(folder()))
    except backup_folder.Unfit as error:
        raise BackupFailed(f"Could not write the backup. {error}") from error
    except OSError as error:
        raise BackupFailed(f"Could not write the backup in {folder()}: {error}.") from error
