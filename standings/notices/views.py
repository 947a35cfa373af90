from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie

from spoofleague.announcements.push import protocol
from spoofleague.leagues.access import personal_page
from spoofleague.leagues.models import Member


@never_cache
@ensure_csrf_cookie
@personal_page
def notices(request: HttpRequest, member: Member) -> HttpResponse:
    """The switch. Only the browser knows whether it can be used, so a script works it."""
    league = member.league
    subscription = league.subscriptions.filter(key=league.opened_with).first()
    context = {"subscription": subscription, "public_key": protocol.public_key()}
    return render(request, "notices/notices.html", context)
