"""A player's page and their honours, and the hall of kings with every past crown."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.players.services import find_player
from spoofleague.leagues.access import member_page
from spoofleague.leagues.models import Member
from standings.crowns.queries import crowns_page, throne_of
from standings.records.coins import coins_page
from standings.records.hall import Hall
from standings.records.prizes import latest_contests, prizes_of
from standings.records.profile import Profile

_SHELF = 3  # coins or prizes, side by side
_COINS_IN_HALL = 1 + 2 * _SHELF
_COINS_IN_PAGE = 8 * _SHELF


@member_page
def player(request: HttpRequest, member: Member, player_id: int) -> HttpResponse:
    league = member.league
    found = find_player(league, player_id)
    if found.pk != player_id:
        return redirect("player", league.slug, found.pk)
    prizes = prizes_of(league, found)
    context = {
        "player": found,
        "profile": Profile(league, found),
        "coins": coins_page(league, found, None, _SHELF),
        "prizes": prizes[:_SHELF],
        "prize_count": len(prizes),
        "may_edit": member.speaks_for(found),
    }
    return render(request, "records/player.html", context)


@member_page
def honours(request: HttpRequest, member: Member, player_id: int) -> HttpResponse:
    league, cursor = member.league, request.GET.get("cursor")
    found = find_player(league, player_id)
    if found.pk != player_id:
        return redirect("honours", league.slug, found.pk)
    context = {
        "player": found,
        "page": coins_page(league, found, cursor, _COINS_IN_PAGE),
        "prizes": [] if cursor else prizes_of(league, found),
    }
    return render(request, "records/honours.html", context)


@member_page
def hall(request: HttpRequest, member: Member) -> HttpResponse:
    league = member.league
    if cursor := request.GET.get("cursor"):
        page = crowns_page(league, cursor, _COINS_IN_PAGE)
        return render(request, "records/older_kings.html", {"page": page})
    page = crowns_page(league, None, _COINS_IN_HALL)
    context = {
        "page": page,
        "hall": Hall(league),
        "heir": None if page.rows else throne_of(league).heir,
        "contests": latest_contests(league),
    }
    return render(request, "records/hall.html", context)
