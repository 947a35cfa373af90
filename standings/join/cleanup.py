from datetime import timedelta

from django.utils import timezone

from standings.join.models import SignInRequest


def clear_old_requests() -> None:
    SignInRequest.objects.filter(asked_at__lt=timezone.now() - timedelta(days=1)).delete()
