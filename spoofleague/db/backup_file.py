"""One backup: a SQLite file that holds the site's secret key too, and so all that a restore needs.

It is written and read without SQLite's locks, which a network folder may not have.
"""

import os
import sqlite3
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path

from spoofleague.db.sqlite.wal import connect

KEY_TABLE = "backup_secret_key"


def size_of(file: Path | str) -> int:
    try:
        return os.stat(file).st_size
    except FileNotFoundError:
        return 0


def shows_damage(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def has_tables(database: sqlite3.Connection) -> bool:
    query = "SELECT 1 FROM sqlite_master WHERE name <> ? LIMIT 1"
    return bool(database.execute(query, [KEY_TABLE]).fetchall())


def is_sound(file: Path, *, in_use: bool = False) -> bool:
    """It reads every page. An error that says nothing about the file's contents is raised."""
    if not size_of(file):
        return False
    try:
        with connect(file) if in_use else _reading(file) as database:
            verdict = database.execute("PRAGMA integrity_check(1)").fetchall()
            return verdict == [("ok",)] and has_tables(database)
    except sqlite3.Error as error:
        if shows_damage(error):
            return False
        raise


def is_good(file: Path) -> bool:
    with suppress(OSError, sqlite3.Error):
        return is_sound(file)
    return False


def write(file: Path, database: Path, secret_key: str) -> None:
    """To a new file that no other process knows of."""
    file.touch(mode=0o600)
    unlocked = sqlite3.connect(f"{file.as_uri()}?vfs=unix-none", uri=True)
    with closing(unlocked) as copy, connect(database) as live:
        copy.executescript("PRAGMA locking_mode=EXCLUSIVE; PRAGMA fullfsync=ON")
        live.backup(copy)  # one snapshot; under WAL it keeps no writer waiting
        copy.execute("PRAGMA journal_mode=DELETE")
        remove_key(copy)
        copy.execute(f"CREATE TABLE {KEY_TABLE} AS SELECT ? AS secret_key", [secret_key])


def key_in(file: Path) -> str:
    """Nothing, if the file can't be read, or is no backup, or is from before they held one."""
    with suppress(sqlite3.Error), _reading(file) as backup:
        for (secret_key,) in backup.execute(f"SELECT secret_key FROM {KEY_TABLE}"):
            return str(secret_key)
    return ""


def remove_key(database: sqlite3.Connection) -> None:
    database.execute(f"DROP TABLE IF EXISTS {KEY_TABLE}")


def _reading(file: Path) -> AbstractContextManager[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.as_uri()}?mode=ro&immutable=1", uri=True))
