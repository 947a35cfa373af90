"""Keeping a restore apart from every process that has opened the SQLite database.

The lock is on the database's folder, which is there even when the database is not.
"""

import fcntl
import os
from contextlib import suppress
from functools import cache
from pathlib import Path


def share(database: Path) -> None:
    """For the rest of this process's life. It waits for a restore that is under way."""
    with suppress(OSError):  # SQLite explains a folder that is of no use
        fcntl.flock(_lock_on(database.parent), fcntl.LOCK_SH)


def take_alone(database: Path) -> bool:
    """For the rest of this process's life, or not at all if another process has a share."""
    try:
        fcntl.flock(_lock_on(database.parent), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@cache
def _lock_on(folder: Path) -> int:
    descriptor = os.open(folder, os.O_RDONLY)
    os.set_inheritable(descriptor, True)  # `serve` keeps it when it becomes the supervisor
    return descriptor
