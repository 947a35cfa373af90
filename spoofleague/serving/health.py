"""What a load balancer or an uptime monitor asks."""

from datetime import timedelta

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from spoofleague.db import backup_folder, backups, damage, disk
from spoofleague.leagues.models import Wipe
from spoofleague.models import Heartbeat

LONGEST_SILENCE = timedelta(minutes=2)


def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return _plain("ok")


def scheduler(request: HttpRequest) -> HttpResponse:
    """200 while the database, the disk, the scheduler and the daily backup are well; or 503."""
    if found := damage.known():
        return _plain(f"down: {found}", status=503)
    if disk.is_full():
        return _plain("down: the disk is full", status=503)
    heartbeat = Heartbeat.objects.first()
    if heartbeat is None:
        return _plain("down: the scheduler has never run", status=503)
    silence = timezone.now() - heartbeat.at
    if silence < -LONGEST_SILENCE:
        return _plain("down: the scheduler has not run since the clock was put back", status=503)
    silence = max(silence, timedelta())
    last_ran = f"the scheduler last ran {silence.total_seconds():.0f} s ago"
    if silence > LONGEST_SILENCE:
        return _plain(f"down: {last_ran}", status=503)
    if heartbeat.backup_failed:
        why = _why_no_backup()
        return _plain(f"down: the daily backup failed, and {why}; {last_ran}", status=503)
    if Wipe.objects.filter(rebuilt=False, too_slow_at__isnull=False).exists():
        return _plain("down: erased data waits for `spoofleague wipe_database`", status=503)
    return _plain(f"ok: {last_ran}")


def _why_no_backup() -> str:
    try:
        backup_folder.check()
    except backup_folder.Unfit as error:
        return f"the backup folder {error.reason}"
    return "the log says why" if backups.has_room() else "the disk is too full to hold it"


def _plain(line: str, status: int = 200) -> HttpResponse:
    return HttpResponse(
        f"{line}\n", status=status, content_type="text/plain", headers={"Cache-Control": "no-store"}
    )
