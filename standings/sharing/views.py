"""The page that shares a post, and the pictures."""

from datetime import date
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from games.championships.queries import find_championship
from spoofleague.api.base import LeagueRoute
from spoofleague.api.permissions import Members
from spoofleague.leagues.access import board_page, member_page
from spoofleague.leagues.models import League, Member
from spoofleague.web.links import link_to
from standings.crowns.queries import crowned_weeks
from standings.leaderboard.forms import period_asked_for
from standings.models import Week
from standings.sharing.drawing import png, stamp_of
from standings.sharing.posts import (
    Post,
    post_of_day,
    post_of_king,
    post_of_leaderboard,
    post_of_trophy,
)


def _share_page(
    request: HttpRequest, league: League, post: Post, picture: str, **context: Any
) -> HttpResponse:
    """The page holds the board's link only once the sharer has asked for it."""
    if post.text:
        stamp = f"{'&' if '?' in picture else '?'}v={stamp_of(post.facts)}"
        context |= {"post": post, "text": post.text, "picture": picture + stamp}
        if request.GET.get("board") == "yes":
            link = link_to(request, reverse("board", args=[league.board_code]))
            context |= {"board_link": link, "text": f"{post.text}\nLive scores: {link.url}"}
    return render(request, "sharing/share.html", context)


@member_page
def share_day(request: HttpRequest, member: Member, day: date) -> HttpResponse:
    league = member.league
    picture = reverse("day_picture", args=[league.slug, day])
    post = post_of_day(league, day)
    return _share_page(request, league, post, picture, heading="Share the results")


@member_page
def day_picture(request: HttpRequest, member: Member, day: date) -> HttpResponse:
    return png(request, member.league, post_of_day(member.league, day).facts)


@member_page
def share_leaderboard(request: HttpRequest, member: Member) -> HttpResponse:
    league = member.league
    period = period_asked_for(league, request.GET)
    query = urlencode({"period": period.kind, "date": request.GET.get("date") or league.today})
    picture = f"{reverse('leaderboard_picture', args=[league.slug])}?{query}"
    post = post_of_leaderboard(league, period)
    return _share_page(request, league, post, picture, heading="Share the leaderboard")


@member_page
def leaderboard_picture(request: HttpRequest, member: Member) -> HttpResponse:
    league = member.league
    post = post_of_leaderboard(league, period_asked_for(league, request.GET))
    return png(request, league, post.facts)


def _trophy(league: League, championship_id: int, is_spoon: bool) -> Post:
    post = post_of_trophy(league, find_championship(league, championship_id), is_spoon)
    if post is None:
        raise Http404("Nobody holds that yet.")
    return post


@member_page
def share_trophy(
    request: HttpRequest, member: Member, championship_id: int, is_spoon: bool = False
) -> HttpResponse:
    league = member.league
    post = _trophy(league, championship_id, is_spoon)
    picture = reverse(
        "spoon_card" if is_spoon else "champion_card", args=[league.slug, championship_id]
    )
    heading = "Share the wooden spoon" if is_spoon else "Share the champion"
    return _share_page(request, league, post, picture, heading=heading)


@member_page
def trophy_card(
    request: HttpRequest, member: Member, championship_id: int, is_spoon: bool = False
) -> HttpResponse:
    return png(request, member.league, _trophy(member.league, championship_id, is_spoon).facts)


def _reign(league: League, day: date | None = None) -> Week | None:
    """The week of that day, which must have a king, or else the present king's if there is one."""
    if day is None:
        return crowned_weeks(league).order_by("-start").first()
    week = crowned_weeks(league).filter(start=league.calendar.week_of(day)).first()
    if week is None:
        raise Http404("Nobody was crowned for that week.")
    return week


@member_page
def coronation(request: HttpRequest, member: Member, day: date | None = None) -> HttpResponse:
    league = member.league
    week = _reign(league, day)
    picture = reverse("card", args=[league.slug, week.start]) if week else ""
    context = {"heading": "Share the king's card", "week": week, "no_king": week is None}
    return _share_page(request, league, post_of_king(league, week), picture, **context)


def _kings_card(request: HttpRequest, league: League, day: date | None = None) -> HttpResponse:
    return png(request, league, post_of_king(league, _reign(league, day)).facts)


@member_page
def card(request: HttpRequest, member: Member, day: date) -> HttpResponse:
    return _kings_card(request, member.league, day)


@board_page
def board_card(request: HttpRequest, league: League) -> HttpResponse:
    return _kings_card(request, league)


class CardRoute(LeagueRoute):
    permission_classes = [Members]

    @extend_schema(responses={(200, "image/png"): OpenApiTypes.BINARY})
    def get(self, request: Request, day: date) -> HttpResponse:
        """Get the card of a week's king, as a PNG of 1200 by 630."""
        return _kings_card(request, self.league, day)


class ChampionCardRoute(LeagueRoute):
    permission_classes = [Members]

    @extend_schema(responses={(200, "image/png"): OpenApiTypes.BINARY})
    def get(self, request: Request, championship_id: int) -> HttpResponse:
        """Get the champion's card, as a PNG of 1200 by 630."""
        return png(request, self.league, _trophy(self.league, championship_id, False).facts)


class SpoonCardRoute(LeagueRoute):
    permission_classes = [Members]

    @extend_schema(responses={(200, "image/png"): OpenApiTypes.BINARY})
    def get(self, request: Request, championship_id: int) -> HttpResponse:
        """Get the wooden spoon's card, as a PNG of 1200 by 630."""
        return png(request, self.league, _trophy(self.league, championship_id, True).facts)
