"""The forms that let somebody in work once, however often they are sent.

Their reply carries the only proof of who came in. If it is lost, sending the form again must give
that same member, and not a second league, a name that is taken or a code that is used up.
"""

from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from spoofleague.leagues import keys
from spoofleague.leagues.models import Key, Member


def admit_once(request: HttpRequest, admit: Callable[[], Member]) -> Member:
    """The member whom this very form let in before, or else the one that `admit` gives."""
    # The CSRF token is random, differs on every page that is drawn, and is known to one browser.
    if not request.POST.get("csrfmiddlewaretoken"):
        return admit()
    receipt = salted_hmac("admit", f"{request.path}?{request.POST.urlencode()}").hexdigest()
    if earlier := keys.find_key(receipt, Key.Kind.LINK):
        return earlier.member
    try:
        with transaction.atomic():
            member = admit()
            keys.keep_receipt(member, receipt)
    except (IntegrityError, ValidationError):
        # The same form may have been let in while this one waited its turn.
        if earlier := keys.find_key(receipt, Key.Kind.LINK):
            return earlier.member
        raise
    return member
