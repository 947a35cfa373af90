"""Where backups go, and whether a folder that the operator chose is fit for them now.

A note in the data folder remembers that folder. So a disk that is away is not taken for a new
folder, and no page has to wait for a disk that is asleep.
"""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

import msgspec
from django.conf import settings

from spoofleague.db import backup_ledger, disk


class Unfit(Exception):
    def __init__(self, reason: str, advice: str) -> None:
        super().__init__(f"The backup folder {folder()} {reason}. {advice}")
        self.reason = reason  # which names no path, since strangers may read it


class Note(msgspec.Struct):
    folder: str
    mount_point: str
    last_made: float | None


def folder() -> Path:
    return settings.BACKUP_DIR or backup_ledger.own_folder()


def is_chosen() -> bool:
    return folder() != backup_ledger.own_folder()


def check() -> None:
    """Raise `Unfit` if the chosen folder is away, or is another site's. It writes nothing."""
    if not is_chosen():
        return
    if _is_away():
        raise Unfit(
            "is not there",
            "Mount its disk. If it has gone for good, make the folder again, or set "
            "SPOOFLEAGUE_BACKUP_DIR to another.",
        )
    if theirs := backup_ledger.another_sites(folder()):
        raise Unfit(
            "holds the backups of a site with another secret key",
            "They are left alone. To bring that site back in place of this one, stop this one "
            f"and run `spoofleague restore_backup {theirs[0].name}`. "
            "Otherwise set SPOOFLEAGUE_BACKUP_DIR to another folder.",
        )


def prepare() -> None:
    """Make the folder if it is new, or raise `Unfit`."""
    check()
    try:
        folder().mkdir(mode=0o700, exist_ok=True)
        if not os.access(folder(), os.W_OK | os.X_OK):
            tempfile.TemporaryFile(dir=folder()).close()  # for the system's own words
    except OSError as error:
        raise Unfit(
            f"cannot be written to ({error.strerror})",
            "It must be a folder that the site's user may write to.",
        ) from error


def note() -> Note | None:
    """Of the folder that was chosen last, which may not be the one that is set now."""
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(_note_file().read_bytes(), type=Note)
    return None


def take_note(last_made: float | None) -> None:
    place = folder().resolve()
    mount_point = next(filter(os.path.ismount, [place, *place.parents]))
    latest = Note(str(folder()), str(mount_point), last_made)
    if latest != note():
        disk.write_whole(_note_file(), msgspec.json.encode(latest).decode())


def _is_away() -> bool:
    known = note()
    if not known or known.folder != str(folder()):
        return not os.path.isdir(folder().parent)
    if os.path.exists(backup_ledger.file_in(folder())):
        return False
    # A disk that is not mounted may leave an empty folder in its place.
    return not (os.path.isdir(folder()) and os.path.ismount(known.mount_point))


def _note_file() -> Path:
    return settings.DATA_DIR / "backup_folder.json"
