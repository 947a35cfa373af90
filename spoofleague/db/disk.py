"""Telling that a disk is full: the data folder's, or the one for temporary files."""

import errno
import sqlite3
import tempfile

from django.conf import settings

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_ROOM_FOR_A_GAME = 256 * 1024


def is_full() -> bool:
    """By trying, since the free space says nothing of a quota."""
    for folder in (settings.DATA_DIR, None):
        try:
            with tempfile.TemporaryFile(dir=folder) as trial:
                trial.write(bytes(_ROOM_FOR_A_GAME))
        except OSError as error:
            if error.errno in _NO_ROOM:
                return True
    return False


def is_to_blame(error: BaseException | None) -> bool:
    """Whether a full disk caused this error, or one that led to it."""
    while error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_FULL or (isinstance(error, OSError) and error.errno in _NO_ROOM):
            return True
        # SQLite hides a quota behind these, and `tempfile` says that it found no usable folder.
        is_vague = code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
        if (is_vague or isinstance(error, FileNotFoundError)) and is_full():
            return True
        error = error.__cause__ or error.__context__
    return False
