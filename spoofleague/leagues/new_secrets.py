"""Showing a new secret after a redirect, so that a reload makes no other.

The site cannot show a secret again later, so the browser carries it to the page that shows it.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from spoofleague.leagues.models import Member

_COOKIE = "new_secret"
_SECONDS = 600


def hand_over(member: Member, secret: str, path: str) -> HttpResponse:
    """A redirect to `path`, whose view calls `handed_over`."""
    response = redirect(f"{path}?new")
    response.set_signed_cookie(
        _COOKIE,
        secret,
        salt=f"{member.pk} {path}",
        max_age=_SECONDS,
        path=path,
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )
    return response


def handed_over(request: HttpRequest, member: Member) -> str | None:
    """The secret, on the page that the redirect opened and on a reload of it, for ten minutes."""
    if request.method != "GET" or "new" not in request.GET:
        return None
    salt = f"{member.pk} {request.path}"
    return request.get_signed_cookie(_COOKIE, None, salt=salt, max_age=_SECONDS)
