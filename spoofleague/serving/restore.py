"""Putting a backup in the place of the SQLite database.

All is made ready in a draft folder, and one rename then changes the site. The backup's secret key
follows it: see `installation.finish_restore`.
"""

import os
import shutil
import sqlite3
import tempfile
from dataclasses import dataclass
from pathlib import Path

import psutil
from django.conf import settings
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from spoofleague.db import backup_file, backups, damage, disk, in_use
from spoofleague.db.sqlite import wal
from spoofleague.serving import installation, supervisor

_FIRST_MIGRATION = ("leagues", "0001_initial")


class NotRestored(Exception):
    """The site is as it was, for the reason given."""


@dataclass(frozen=True)
class Restored:
    replaced: Path | None  # the database that was there, if there was one
    has_key: bool
    needs_upgrade: bool


def restore(backup: Path) -> Restored:
    database = backups.database_file()
    draft, draft_key = installation.restore_drafts(settings.DATA_DIR)
    try:
        if not in_use.take_alone(database) or _is_served(database):
            raise NotRestored("The site is running, or another command is. Stop it first.")
        if database.exists() and backup.samefile(database):
            raise NotRestored(f"{backup} is the database itself. Name a backup of it.")
        try:
            discard_draft()
            draft.parent.mkdir(mode=0o700)
            _copy_with_log(backup, draft)
            needs_upgrade = _check(draft, backup)
            secret_key = _take_key(draft, backup)
            if secret_key:
                disk.write_whole(draft_key, secret_key)
            _give_to_the_sites_user(draft.parent)
            replaced = _put_aside(database)
            draft.replace(database)
        except BaseException:
            discard_draft()
            raise
    except (OSError, sqlite3.Error) as error:
        why = "the disk is full" if disk.is_to_blame(error) else error
        raise NotRestored(f"Could not restore {backup}: {why}.") from error
    disk.flush(database.parent)
    damage.forget()
    discard_draft()
    return Restored(replaced, bool(secret_key), needs_upgrade)


def discard_draft() -> None:
    """Clear up after a restore, whether it was finished, refused or killed."""
    draft, draft_key = installation.restore_drafts(settings.DATA_DIR)
    installation.finish_restore(settings.DATA_DIR)
    draft_key.unlink(missing_ok=True)  # first: left alone, it would pass for a finished restore's
    shutil.rmtree(draft.parent, ignore_errors=True)


def _is_served(database: Path) -> bool:
    """The lock misses a site whose data folder was deleted under it."""
    commands = (process.info["cmdline"] or [] for process in psutil.process_iter(["cmdline"]))
    return any(supervisor.__name__ in words and str(database) in words for words in commands)


def _log_of(database: Path) -> Path:
    return Path(f"{database}-wal")


def _copy_with_log(database: Path, target: Path) -> None:
    for source, copy in [(database, target), (_log_of(database), _log_of(target))]:
        if source.exists():
            _copy(source, copy)


def _copy(source: Path, target: Path) -> None:
    target.touch(mode=0o600)
    shutil.copyfile(source, target)
    disk.flush(target)


def _check(draft: Path, backup: Path) -> bool:
    """Returns whether it is from an earlier release."""
    with draft.open("rb") as file:
        if file.read(16) != b"SQLite format 3\0":
            raise NotRestored(
                f"{backup} is not a backup, which is a .sqlite3 file. "
                "For a league's export.json, use `spoofleague restore_league`."
            )
    if not backup_file.is_sound(draft, in_use=True):
        raise NotRestored(f"{backup} is damaged or cut short. Try an earlier backup.")
    applied = set()
    with wal.connect(draft) as copy:
        if copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'leagues_league'").fetchall():
            applied = _applied_migrations(copy)
    if _FIRST_MIGRATION not in applied:
        raise NotRestored(f"{backup} is not a Spoof League database.")
    known = set(MigrationLoader(None).graph.nodes)
    if applied - known:
        raise NotRestored(f"{backup} is from a newer release. Upgrade Spoof League first.")
    return applied != known


def _applied_migrations(copy: sqlite3.Connection) -> set[tuple[str, str]]:
    if not copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'").fetchall():
        return set()
    return set(copy.execute("SELECT app, name FROM django_migrations"))


def _take_key(draft: Path, backup: Path) -> str:
    """A database that an earlier restore put aside has its key beside it."""
    secret_key = backup_file.key_in(draft)
    with wal.connect(draft) as copy:
        backup_file.remove_key(copy)
    beside = backup.with_name("secret_key")
    if not secret_key and beside.is_file():
        return beside.read_text(errors="replace").strip()
    return secret_key


def _give_to_the_sites_user(folder: Path) -> None:
    """Root may restore, and the site must still be able to open what it made."""
    if os.geteuid() == 0:
        owner = settings.DATA_DIR.stat()
        for path in [folder, *folder.iterdir()]:
            os.chown(path, owner.st_uid, owner.st_gid)


def _put_aside(database: Path) -> Path | None:
    """Copy the database as it is, and leave it with no log, which would corrupt the next one."""
    kept = None
    if backup_file.size_of(database) or backup_file.size_of(_log_of(database)):
        prefix = f"replaced-{timezone.now():%Y-%m-%d-%H%M%S}-"
        kept = Path(tempfile.mkdtemp(prefix=prefix, dir=settings.DATA_DIR), database.name)
        try:
            _copy_with_log(database, kept)
            _copy(settings.DATA_DIR / "secret_key", kept.with_name("secret_key"))
            _give_to_the_sites_user(kept.parent)
            disk.flush(kept.parent, settings.DATA_DIR)
            _empty_log(database)
        except BaseException:
            shutil.rmtree(kept.parent)
            raise
    for suffix in ("-wal", "-shm", "-journal"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    disk.flush(database.parent)
    return kept


def _empty_log(database: Path) -> None:
    """So that a kill before the rename leaves the old database whole."""
    if not backup_file.size_of(database):
        return
    try:
        wal.empty_log(database, seconds=2)
    except sqlite3.Error as error:
        if backup_file.shows_damage(error):
            return
        raise
    if _log_of(database).exists():  # the last connection to close removes it
        raise NotRestored("Another program has the database open. Close it first.")
