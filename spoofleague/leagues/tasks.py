from celery import shared_task
from django.utils import timezone

from spoofleague.leagues.models import Key, RateCount


@shared_task
def clear_expired() -> None:
    Key.objects.filter(expires_at__lt=timezone.now()).delete()
    RateCount.objects.filter(ends__lt=timezone.now().timestamp()).delete()
