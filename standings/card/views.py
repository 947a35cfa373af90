import threading
from datetime import date
from functools import lru_cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import conditional_page
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from spoofleague.api.base import LeagueRoute
from spoofleague.api.permissions import Members
from spoofleague.heavy import heavy_work
from spoofleague.leagues.access import board_page, member_page
from spoofleague.leagues.models import League, Member
from standings.card import picture
from standings.card.picture import Card
from standings.models import Week
from standings.queries import crown_of, crowned_weeks, table_for


def _reign(league: League, day: date | None = None) -> Week | None:
    """The week of that day, which must have a king, or else the present king's if there is one."""
    if day is None:
        return crowned_weeks(league).order_by("-start").first()
    week = crowned_weeks(league).filter(start=league.calendar.week_of(day)).first()
    if week is None:
        raise Http404("Nobody was crowned for that week.")
    return week


def _card(league: League, week: Week | None) -> Card:
    if week is None:
        return Card(league.name, None, league.running_week)
    king = crown_of(league, week).player
    for row in table_for(league, week.period).rows:
        if row.record.player == king.pk:
            return Card(league.name, king.name, week.start, row.record.wins, row.record.losses)
    return Card(league.name, king.name, week.start)


@lru_cache(maxsize=32)
def _drawn(league_id: int, facts: Card) -> bytes:
    with heavy_work(league_id):
        return picture.render(facts)


@lru_cache(maxsize=32)
def _lock_of(facts: Card) -> threading.Lock:
    """A crew that opens a new card together waits for one drawing of it, and takes one turn."""
    return threading.Lock()


@conditional_page
def _png(request: HttpRequest, league: League, day: date | None = None) -> HttpResponse:
    facts = _card(league, _reign(league, day))
    with _lock_of(facts):
        return HttpResponse(_drawn(league.pk, facts), content_type="image/png")


@member_page
def card(request: HttpRequest, member: Member, day: date) -> HttpResponse:
    return _png(request, member.league, day)


@board_page
def board_card(request: HttpRequest, league: League) -> HttpResponse:
    return _png(request, league)


@member_page
def coronation(request: HttpRequest, member: Member, day: date | None = None) -> HttpResponse:
    league = member.league
    week = _reign(league, day)
    if week is None:
        return render(request, "card/coronation.html")
    context = {
        "crown": crown_of(league, week),
        "card": _card(league, week),
        "table": table_for(league, week.period),
    }
    return render(request, "card/coronation.html", context)


class CardRoute(LeagueRoute):
    permission_classes = [Members]

    @extend_schema(responses={(200, "image/png"): OpenApiTypes.BINARY})
    def get(self, request: Request, day: date) -> HttpResponse:
        """Get a crowned week's coronation card, as a PNG of 1200 by 630."""
        return _png(request, self.league, day)
