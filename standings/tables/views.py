"""The league's home, its leaderboard, and what a player sees after logging a game."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from games.duplicates import copies_of
from games.queries import find_game, latest_flagged, latest_games
from spoofleague.leagues.access import member_page
from spoofleague.leagues.calendar import DAY
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.roster import roster_of
from standings import queries
from standings.models import Decision
from standings.rules.periods import KINDS, Period
from standings.tables.caching import cached
from standings.tables.forms import period_asked_for


def scoreboard(league: League, games: int) -> dict[str, Any]:
    """Until this week has a game, the table shown is that of the king's week."""
    throne = queries.throne_of(league)
    table = throne.table
    if not table.rows and throne.king:
        table = queries.table_for(league, Period.week(throne.king.week))
    return {
        "league": league,
        "roster": roster_of(league),
        "throne": throne,
        "table": table,
        "games": latest_games(league, games),
    }


def _home_parts(league: League) -> tuple[str, str]:
    context = scoreboard(league, games=3) | {"flagged": latest_flagged(league)}
    return (
        render_to_string("tables/throne.html", context),
        render_to_string("tables/this_week.html", context),
    )


@member_page
def home(request: HttpRequest, member: Member) -> HttpResponse:
    throne, this_week = cached(member.league, "home", lambda: _home_parts(member.league))
    return render(request, "tables/home.html", {"throne": throne, "this_week": this_week})


@member_page
def leaderboard(request: HttpRequest, member: Member) -> HttpResponse:
    league = member.league
    period = period_asked_for(league, request.GET)
    context = {
        "table": queries.table_for(league, period),
        "kinds": KINDS,
        "earlier": period.start and period.start.year > 1900 and period.start - DAY,
        "later": period.end and period.end < league.today and period.end + DAY,
    }
    return render(request, "tables/leaderboard.html", context)


@member_page
def logged(request: HttpRequest, member: Member, game_id: UUID) -> HttpResponse:
    league = member.league
    game, throne = find_game(league, game_id), queries.throne_of(league)
    heir, was = throne.heir, queries.heir_without(league, throne, game)
    context = {
        "game": game,
        "copies": copies_of(game),
        "heir": heir,
        "heir_changed": heir and (was is None or was.player != heir.player),
        "moved": Decision.objects.filter(game=game).select_related("week").order_by("pk").last(),
    }
    return render(request, "tables/logged.html", context)
