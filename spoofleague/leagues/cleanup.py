from django.utils import timezone

from spoofleague.leagues.models import Key, RateCount


def clear_expired() -> None:
    """Devices stay, since the clock may be wrong. A member has only so many."""
    Key.objects.filter(kind=Key.Kind.LINK, expires_at__lt=timezone.now()).delete()
    RateCount.objects.filter(ends__lt=timezone.now().timestamp()).delete()
