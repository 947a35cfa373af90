"""The forms that let somebody in work once, however often they are sent.

Their reply carries the only proof of who came in. If it is lost, sending the form again must give
that same member, and not a second league, a name that is taken or a code that is used up.
"""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from spoofleague.leagues import keys
from spoofleague.leagues.models import Member


def _receipt(request: HttpRequest, asked: str) -> str | None:
    """A browser is known by its CSRF cookie, which it had before it sent the form."""
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return browser and salted_hmac("receipt", f"{browser} {request.path} {asked}").hexdigest()


def admitted_before(request: HttpRequest, asked: str = "") -> Member | None:
    """Whom this browser was let in as, in the last half hour, for asking that at this address."""
    receipt = _receipt(request, asked)
    return keys.find_receipt(receipt) if receipt else None


def admit_once(request: HttpRequest, admit: Callable[[], Member], asked: str = "") -> Member:
    if earlier := admitted_before(request, asked):
        return earlier
    try:
        with transaction.atomic():
            member = admit()
            if receipt := _receipt(request, asked):
                keys.keep_receipt(member, receipt)
    except (IntegrityError, ValidationError):
        # The same form may have been let in while this one waited its turn.
        if earlier := admitted_before(request, asked):
            return earlier
        raise
    return member
