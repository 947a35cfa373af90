from celery import shared_task
from django.db.models import Q
from django.utils import timezone

from spoofleague.announcements.models import Delivery, Webhook
from spoofleague.announcements.replies import LONGEST_PAUSE
from spoofleague.announcements.sending import start_senders
from spoofleague.clock import CLOCK_SLACK


@shared_task
def send_due() -> None:
    """Returns at once: the worker may be the only one, and has leagues to crown."""
    start_senders()


@shared_task
def bring_forward() -> None:
    """Release what was told to wait by a clock that ran ahead, and has been put right."""
    now = timezone.now()
    future = now + CLOCK_SLACK
    early = Delivery.objects.filter(
        Q(created_at__gt=future) | Q(attempted_at__gt=future), state=Delivery.State.PENDING
    )
    paused = Q(deliveries__in=early) | Q(busy_until__gt=future + LONGEST_PAUSE)
    Webhook.objects.filter(paused, busy_until__gt=future).update(busy_until=None)
    early.update(created_at=now, attempted_at=None, due_at=now)
