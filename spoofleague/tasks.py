from celery import shared_task
from django.db import connection
from django.utils import timezone

from spoofleague import backups
from spoofleague.clock import JOURNEY
from spoofleague.leagues.models import League
from spoofleague.models import Heartbeat


@shared_task
def record_heartbeat() -> None:
    now = timezone.now()
    if last := Heartbeat.objects.filter(at__gt=now + JOURNEY).first():
        # The clock has gone back. A league cannot see that, if it has been quiet for long enough.
        League.objects.filter(clock_disputed_at__lt=last.at).update(clock_disputed_at=last.at)
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": now})


@shared_task
def back_up_daily() -> None:
    """Asked often, so that a laptop that sleeps through midnight still gets its day's copy."""
    if connection.vendor != "sqlite":
        return
    failed = True
    try:
        backups.make_daily(timezone.now().date())
        failed = False
    finally:
        state = {"at": timezone.now(), "backup_failed": failed}
        Heartbeat.objects.update_or_create(pk=1, defaults=state)
