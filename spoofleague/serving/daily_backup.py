import logging
import sqlite3
from contextlib import suppress
from functools import lru_cache

from django.db import connection
from django.utils import timezone

from spoofleague.db import backup_folder, backups, damage
from spoofleague.models import Heartbeat

logger = logging.getLogger(__name__)


def plan() -> str:
    """What `serve` says of backups when it starts."""
    if connection.vendor != "sqlite":
        unused = " SPOOFLEAGUE_BACKUP_DIR is not used." if backup_folder.is_chosen() else ""
        return f"On PostgreSQL this site makes no backups. Make your own with pg_dump.{unused}"
    if not backup_folder.is_chosen():
        return "Daily backups go in the data folder. SPOOFLEAGUE_BACKUP_DIR puts them elsewhere."
    try:
        backup_folder.prepare()
    except backup_folder.Unfit as error:
        return f"No backups can be made. {error}"
    return f"Daily backups go in {backups.folder()}"


def check_and_back_up() -> None:
    """Asked often, so that a laptop that sleeps through midnight still gets its day's copy."""
    if connection.vendor != "sqlite":
        return
    now = timezone.now()
    if damage.known():
        damage.check()  # it may have been mended, or the backup that was named may have gone
    else:
        _check_once_in(f"{now:%F %H}")
    if found := damage.known():
        logger.error(found.for_operator())
        return
    failed = True
    try:
        backups.make_daily(now.date())
        failed = False
    except backups.DatabaseDamaged:
        logger.error(damage.record().for_operator())
    except backups.BackupFailed as error:
        logger.error(error)
    finally:
        state = {"at": timezone.now(), "backup_failed": failed}
        Heartbeat.objects.update_or_create(pk=1, defaults=state)


@lru_cache(maxsize=1)
def _check_once_in(hour: str) -> None:
    with suppress(OSError, sqlite3.Error):  # what stops the check stops the backup, which says so
        damage.check()
