"""A player's page, and the hall of kings with every past crown."""

from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.championships.queries import decided_championships, trophies_of
from games.players.services import find_player
from spoofleague.leagues.access import member_page
from spoofleague.leagues.models import Member
from standings.crowns.queries import crowns_page
from standings.records.charts import TimeAxis, hundred_coins, par_chart
from standings.records.hall import Hall
from standings.records.profile import Profile
from standings.records.reigns import Reign, kings_of

LATEST_REIGNS = 5
_LATEST_CROWNS = 5
_LATEST_CHAMPIONSHIPS = 3


@member_page
def player(request: HttpRequest, member: Member, player_id: int) -> HttpResponse:
    league = member.league
    found = find_player(league, player_id)
    if found.pk != player_id:
        return redirect("player", league.slug, found.pk)
    profile = Profile(league, found)
    points = profile.career.over_par_through_time()
    context = {
        "player": found,
        "profile": profile,
        "chart": points and par_chart(points),
        "coins": profile.luck and hundred_coins(profile.luck.chance),
        "reigns": profile.as_king.reigns[::-1][:LATEST_REIGNS],
        "trophies": trophies_of(league, found),
        "may_edit": member.speaks_for(found),
    }
    return render(request, "records/player.html", context)


@member_page
def hall(request: HttpRequest, member: Member) -> HttpResponse:
    league, cursor = member.league, request.GET.get("cursor")
    page = crowns_page(league, cursor) if cursor else crowns_page(league, None, _LATEST_CROWNS)
    context: dict[str, Any] = {"page": page, "crowns": page.rows}
    if cursor:
        return render(request, "records/older_kings.html", context)
    context["hall"] = hall = Hall(league)
    context["championships"] = decided_championships(league)[:_LATEST_CHAMPIONSHIPS]
    if hall.reigns:
        context |= _timeline(hall.reigns, request.GET.get("year", ""))
    return render(request, "records/hall.html", context)


def _timeline(reigns: list[Reign], asked: str) -> dict[str, Any]:
    """Every reign, or those of one year. A year that the hall does not have shows them all."""
    axis = TimeAxis(reigns[0].week, reigns[-1].until)
    years = range(axis.end.year, axis.start.year - 1, -1)
    year = next((year for year in years if str(year) == asked), None)
    if year:
        axis = TimeAxis(max(axis.start, date(year, 1, 1)), min(axis.end, date(year, 12, 31)))
        reigns = [reign for reign in reigns if reign.week <= axis.end and reign.until >= axis.start]
    return {
        "years": years,
        "year": year,
        "axis": axis,
        "ticks": axis.ticks,
        "lanes": [(king, axis.lane(king.reigns)) for king in kings_of(reigns)],
        "reigns": reigns[::-1],
    }
