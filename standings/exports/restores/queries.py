from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest

from spoofleague.leagues.keys import digest_of
from standings.exports.models import Restore


def browser_of(request: HttpRequest) -> str:
    """A browser is known by its CSRF cookie, which it had before it sent the form."""
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return digest_of(cookie) if cookie else ""


def restores_of(request: HttpRequest) -> QuerySet[Restore]:
    """Those that this browser began, the latest first."""
    browser = browser_of(request)
    restores = Restore.objects.filter(browser=browser) if browser else Restore.objects.none()
    return restores.order_by("-pk")


def restores_to_come_back_to(request: HttpRequest) -> list[Restore]:
    """This browser's that are running, or are done and have not signed it in yet."""
    unclaimed = restores_of(request).filter(claimed_at=None)
    return [restore for restore in unclaimed if not restore.has_ended or restore.league]
