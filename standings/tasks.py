import logging

from celery import shared_task
from django.db.models import Q
from django.http import Http404
from django.utils import timezone

from spoofleague.leagues.calendar import WEEK
from spoofleague.leagues.clock import JOURNEY
from spoofleague.leagues.models import League
from spoofleague.serving.background import in_background
from standings.crowns.notices import start_notices
from standings.crowns.services import catch_up_with_clock
from standings.manage.deletion import discard_abandoned_leagues
from standings.manage.forget.services import finish_forgetting
from standings.manage.wipes import wipe_if_due

logger = logging.getLogger(__name__)
LEAGUES_A_TASK = 50
# A sweep hands out all that is due, so what an earlier sweep left in the queue may lapse.
TASK_LIFE_SECONDS = 60


@shared_task
def sweep_leagues() -> None:
    now = timezone.now()
    due = Q(next_coronation__lte=now)
    # A clock that ran ahead may have begun a week early, or corrected a phone that was right.
    due |= Q(next_coronation__gt=now + WEEK, running_week__gte=now.date())
    due |= Q(clock_disputed_at__gt=now + JOURNEY)
    ids = list(
        League.objects.filter(due).order_by("next_coronation", "pk").values_list("pk", flat=True)
    )
    for first in range(0, len(ids), LEAGUES_A_TASK):
        crown_leagues.apply_async([ids[first : first + LEAGUES_A_TASK]], expires=TASK_LIFE_SECONDS)


@shared_task
def crown_leagues(ids: list[int]) -> None:
    for league in League.objects.filter(pk__in=ids):
        try:
            catch_up_with_clock(league)
        except Http404:
            continue  # it has just been deleted
        except Exception:
            logger.exception(
                "League %s could not be crowned; the next sweep tries again.", league.pk
            )


@shared_task
def send_notices() -> None:
    """Returns at once: the worker may be the only one, and has leagues to crown."""
    start_notices()


@shared_task
def finish_abandoned_work() -> None:
    in_background(_finish_and_wipe)


def _finish_and_wipe() -> None:
    for job in (finish_forgetting, discard_abandoned_leagues, wipe_if_due):
        try:
            job()
        except Exception:
            logger.exception("The job %s failed.", job.__name__)
