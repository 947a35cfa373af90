import logging
import sqlite3
from contextlib import suppress
from functools import lru_cache

from django.db import connection
from django.utils import timezone

from spoofleague.db import backups, damage
from spoofleague.models import Heartbeat

logger = logging.getLogger(__name__)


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
    finally:
        state = {"at": timezone.now(), "backup_failed": failed}
        Heartbeat.objects.update_or_create(pk=1, defaults=state)


@lru_cache(maxsize=1)
def _check_once_in(hour: str) -> None:
    with suppress(OSError, sqlite3.Error):  # what stops the check stops the backup, which says so
        damage.check()
