"""The disks under the site: keeping files private, and telling when there is no room."""

import errno
import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path

from django.conf import settings

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_ROOM_FOR_A_GAME = 256 * 1024


def make_private(*files: Path) -> None:
    """Only for their owner, whatever the folder allows. A file that is absent is passed over."""
    for file in files:
        with suppress(OSError):  # or it is another user's, or on a disk that has no modes
            if (mode := file.stat().st_mode) & 0o077:
                file.chmod(mode & 0o700)


def is_full() -> bool:
    """The data folder's or the temporary one. It tries, since free space hides a quota."""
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
