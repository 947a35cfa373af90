"""Taking what has been erased out of the bytes of the SQLite file and its write-ahead log.

SQLite leaves old rows in free space, and `secure_delete` does nothing for those already there. So
the file is rebuilt, which holds the write lock. PostgreSQL's files are left to its own vacuum.
"""

import logging
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import timedelta

from django.db import DatabaseError, connection
from django.utils import timezone

from spoofleague.db import backups, damage
from spoofleague.db.sqlite import wal
from spoofleague.leagues.models import Wipe

logger = logging.getLogger(__name__)

# How long building the new file may take. Putting it in place takes about as long again, and a
# game that waits for the lock fails after 30 seconds.
_SECONDS_IN_A_REQUEST = 0.5
_SECONDS_FOR_THE_SCHEDULER = 8
_REST_IF_TOO_SLOW = timedelta(days=1)
_STEPS_BETWEEN_LOOKS = 50_000  # at the clock: each may wait for Python's other threads
_TRIES_AT_THE_LOG = 5


class NotWiped(Exception):
    """It is still to do, for the reason given."""


class _TooSlow(NotWiped):
    pass


def ask_for_wipe() -> None:
    """Call it in the transaction that erases the last row, so that no kill comes between."""
    if connection.vendor == "sqlite":
        Wipe.objects.create()


def wipe_if_quick() -> None:
    """For a request, whose work stands whatever happens here. The scheduler does what is left."""
    if not connection.in_atomic_block:
        try:
            wipe(_SECONDS_IN_A_REQUEST)
        except NotWiped as reason:
            logger.info("Wiping the database is left to the scheduler: %s", reason)


def wipe_if_due() -> None:
    now = timezone.now()
    lately = (now - _REST_IF_TOO_SLOW, now)
    if Wipe.objects.filter(rebuilt=False, too_slow_at__range=lately).exists():
        return
    try:
        wipe(_SECONDS_FOR_THE_SCHEDULER)
    except NotWiped as reason:
        logger.warning("The database file may still hold erased data: %s", reason)
        if isinstance(reason, _TooSlow):
            Wipe.objects.update(too_slow_at=now)


def wipe(seconds: float = float("inf")) -> None:
    """Do all that has been asked for. What is asked for meanwhile waits for the next time."""
    try:
        newest = Wipe.objects.order_by("pk").last()
        if newest is None:
            return
        if damage.known():  # a rebuild would drop what could still be recovered
            raise NotWiped("it is damaged.")
        asked = Wipe.objects.filter(pk__lte=newest.pk)
        with closing(connection.get_new_connection(connection.get_connection_params())) as own:
            if not newest.rebuilt:
                _rebuild(own, seconds)
                asked.update(rebuilt=True)
            _empty_log(own)
        asked.delete()
    except (sqlite3.Error, DatabaseError) as error:
        raise NotWiped(f"{error}.") from error


def _rebuild(own: sqlite3.Connection, seconds: float) -> None:
    file = backups.database_file()
    # A temporary copy, another in the log, and room for the games that are logged meanwhile.
    if shutil.disk_usage(file.parent).free < 3 * file.stat().st_size:
        raise NotWiped("the disk is too full. It needs room for three more copies of the file.")
    deadline = time.monotonic() + seconds
    own.set_progress_handler(lambda: time.monotonic() > deadline, _STEPS_BETWEEN_LOOKS)
    try:
        own.execute("VACUUM")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
            raise
        raise _TooSlow(
            "it is too large to rebuild without holding up games. "
            "At a quiet time, run: spoofleague wipe_database"
        ) from error
    finally:
        own.set_progress_handler(None, 0)


def _empty_log(own: sqlite3.Connection) -> None:
    for _ in range(_TRIES_AT_THE_LOG):
        if wal.truncate(backups.database_file(), own):
            return
        time.sleep(0.2)
    raise NotWiped("a reader is using its write-ahead log.")
