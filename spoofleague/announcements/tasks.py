from typing import Any

from celery import shared_task
from django.db.models import Q, QuerySet
from django.utils import timezone

from spoofleague.announcements.models import Delivery, Notice, Recipient, Subscription, Webhook
from spoofleague.announcements.replies import LONGEST_PAUSE
from spoofleague.announcements.senders import start_senders
from spoofleague.leagues.clock import CLOCK_SLACK


@shared_task
def send_due() -> None:
    """Returns at once: the worker may be the only one, and has leagues to crown."""
    start_senders()


@shared_task
def bring_forward() -> None:
    """Release what was told to wait by a clock that ran ahead, and has been put right."""
    _bring_forward(Delivery.objects.filter(state=Delivery.State.PENDING), Webhook, "deliveries")
    _bring_forward(Notice.objects.all(), Subscription, "notices")


def _bring_forward(pending: QuerySet[Any], recipients: type[Recipient], related: str) -> None:
    now = timezone.now()
    future = now + CLOCK_SLACK
    early = pending.filter(Q(created_at__gt=future) | Q(attempted_at__gt=future))
    paused = Q(**{f"{related}__in": early}) | Q(busy_until__gt=future + LONGEST_PAUSE)
    recipients._default_manager.filter(paused, busy_until__gt=future).update(busy_until=None)
    early.update(created_at=now, attempted_at=None, due_at=now)
