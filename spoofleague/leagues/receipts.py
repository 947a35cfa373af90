"""The forms that let somebody in work once, however often they are sent.

Their reply carries the only proof of who came in. If it is lost, sending the form again must give
that same member, and not a second league, a name that is taken or a code that is used up.
"""

from collections.abc import Callable, Sequence

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from spoofleague.leagues import keys
from spoofleague.leagues.models import Key, Member


def receipt_of(request: HttpRequest, asked: str = "") -> str | None:
    """A browser is known by its CSRF cookie, which it had before it sent the form."""
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return browser and salted_hmac("receipt", f"{browser} {request.path} {asked}").hexdigest()


def receipt_for(request: HttpRequest, asked: str = "") -> Key | None:
    """Proof that this browser was let in, in the last half hour, for asking that here."""
    receipt = receipt_of(request, asked)
    return keys.find_key(receipt, Key.Kind.LINK) if receipt else None


def admitted_before(request: HttpRequest, asked: str = "") -> Member | None:
    receipt = receipt_for(request, asked)
    return receipt.member if receipt else None


def admit_once(
    request: HttpRequest, admit: Callable[[], Member], asked: str = "", makers: Sequence[int] = ()
) -> Member:
    """`makers` are those of the code that is being used. The receipt ends with their codes."""
    if earlier := admitted_before(request, asked):
        return earlier
    try:
        with transaction.atomic():
            member = admit()
            if receipt := receipt_of(request, asked):
                keys.keep_receipt(member, receipt, makers)
    except (IntegrityError, ValidationError):
        # The same form may have been let in while this one waited its turn.
        if earlier := admitted_before(request, asked):
            return earlier
        raise
    return member
