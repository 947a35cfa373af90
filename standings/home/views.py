"""The league's home: any championship, the king, a line for you, and who is in danger."""

from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from spoofleague.db import damage, disk
from spoofleague.leagues.access import member_page
from spoofleague.leagues.cache import cached
from spoofleague.leagues.models import Member
from standings.home.parts import HomeParts


@member_page
def home(request: HttpRequest, member: Member) -> HttpResponse:
    league = member.league
    try:
        shared = cached(league, "home", lambda: HomeParts(league))
        parts = shared.seen_by(member)
    except damage.Unusable as error:
        # In place of a 503, a phone would show the home that it kept, and nobody would hear.
        if not connection.in_atomic_block:
            connection.rollback()  # SQLite will not commit even a snapshot that met damage
        return render(request, "home/home.html", {"damage": error.damage})
    now = {
        "damage": member.is_owner and damage.known(),
        "disk_is_full": cache.get_or_set("disk_is_full", disk.is_full, timeout=10),
    }
    return render(request, "home/home.html", parts | now)
