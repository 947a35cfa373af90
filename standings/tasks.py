import logging

from celery import shared_task
from django.utils import timezone

from spoofleague.leagues.models import League
from standings.crowns.deciding import crown_due_weeks

logger = logging.getLogger(__name__)
LEAGUES_A_TASK = 50
# A sweep hands out all that is due, so what an earlier sweep left in the queue may lapse.
TASK_LIFE_SECONDS = 60


@shared_task
def sweep_leagues() -> None:
    due = League.objects.filter(next_coronation__lte=timezone.now()).order_by(
        "next_coronation", "pk"
    )
    ids = list(due.values_list("pk", flat=True))
    for first in range(0, len(ids), LEAGUES_A_TASK):
        crown_leagues.apply_async([ids[first : first + LEAGUES_A_TASK]], expires=TASK_LIFE_SECONDS)


@shared_task
def crown_leagues(ids: list[int]) -> None:
    for league in League.objects.filter(pk__in=ids, next_coronation__lte=timezone.now()):
        try:
            crown_due_weeks(league)
        except Exception:
            logger.exception(
                "League %s could not be crowned; the next sweep tries again.", league.pk
            )
