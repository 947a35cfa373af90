"""The disks under the site: writing files whole and private, and telling when there is no room."""

import errno
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_ROOM_FOR_A_GAME = 256 * 1024
_DRAFT_PREFIX, _DRAFT_SUFFIX = "spoofleague-", ".partial"


def make_private(*files: Path) -> None:
    """Only for their owner, whatever the folder allows. A file that is absent is passed over."""
    for file in files:
        with suppress(OSError):  # or it is another user's, or on a disk that has no modes
            if (mode := file.stat().st_mode) & 0o077:
                file.chmod(mode & 0o700)


@contextmanager
def drafting(file: Path) -> Iterator[Path]:
    """A path to write to. It takes the file's place once the block is done, and not before."""
    with tempfile.TemporaryDirectory(_DRAFT_SUFFIX, _DRAFT_PREFIX, file.parent) as drafts:
        draft = Path(drafts, file.name).resolve()
        yield draft
        flush(draft)
        draft.replace(file)
    flush(file.parent)


def write_whole(file: Path, text: str) -> None:
    """A reader finds the old text or the new, and never a part."""
    with drafting(file) as draft:
        draft.touch(mode=0o600)
        draft.write_text(text)


def clear_abandoned_drafts(folder: Path) -> None:
    """A process that is killed in mid-copy leaves its draft behind."""
    for drafts in folder.glob(f"{_DRAFT_PREFIX}*{_DRAFT_SUFFIX}/"):
        with suppress(FileNotFoundError, NotADirectoryError):
            if abs(time.time() - drafts.stat().st_mtime) > 3600:
                shutil.rmtree(drafts)


def flush(*paths: Path) -> None:
    """Files or folders, to the disk. Some network file systems cannot do that for a folder."""
    for path in paths:
        with opened(path) as descriptor:
            try:
                os.fsync(descriptor)
            except OSError as error:
                if error.errno not in (errno.EINVAL, errno.ENOTSUP):
                    raise


@contextmanager
def opened(path: Path, flags: int = 0) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY | flags, 0o644)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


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
