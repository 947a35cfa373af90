"""Moving the write-ahead log into the database file. The supervisor uses this, without Django.

Before 3.51.3 SQLite can lose commits if a writer starts the log afresh just as a checkpoint begins
(https://sqlite.org/wal.html#walresetbug). Its automatic checkpoints take no write lock, so they are
turned off, and these hold it.
"""

import sqlite3
import time
from contextlib import AbstractContextManager, closing
from pathlib import Path

LARGEST_LOG = 4 * 1024 * 1024  # about where SQLite itself would checkpoint
PRAGMAS = f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={LARGEST_LOG}"


def connect(database: Path, timeout: float = 30) -> AbstractContextManager[sqlite3.Connection]:
    """To a file that exists, for the length of a `with` block."""
    connection = sqlite3.connect(f"{database.as_uri()}?mode=rw", timeout, uri=True)
    return closing(connection)


def checkpoint(database: Path, connection: sqlite3.Connection) -> bool:
    """Whether the file now holds everything. It waits for no writer and no reader."""
    with connect(database, timeout=0) as lock:
        try:
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if _is_busy(error):
                return False
            raise
        [(busy, pages, moved)] = connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
    return not busy and pages == moved


def truncate(database: Path, connection: sqlite3.Connection) -> bool:
    """Whether the log now holds no old page. The connection must be in no transaction.

    SQLite's own truncating checkpoint goes on without the write lock when it tires of waiting.
    """
    if not checkpoint(database, connection):
        return False
    [(page_size,)] = connection.execute("PRAGMA page_size")
    [(version,)] = connection.execute("PRAGMA user_version")
    connection.execute("PRAGMA journal_size_limit=0")
    try:  # a commit of one page, which starts the log afresh if nobody is reading it
        connection.execute(f"PRAGMA user_version={version}")
    except sqlite3.OperationalError as error:
        if _is_busy(error):
            return False
        raise
    finally:
        connection.executescript(PRAGMAS)
    return Path(f"{database}-wal").stat().st_size < 2 * page_size


def empty_log(database: Path, seconds: float) -> None:
    """For a site that has stopped. SQLite removes the log when its last connection closes."""
    deadline = time.monotonic() + seconds
    with connect(database, seconds) as connection:
        connection.execute("PRAGMA fullfsync=ON")
        while not checkpoint(database, connection):
            if time.monotonic() > deadline:
                raise sqlite3.OperationalError("another program is using the database")
            time.sleep(0.05)


def _is_busy(error: sqlite3.Error) -> bool:
    return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
