"""The wall board: a read-only page for a break-room screen."""

from functools import partial
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from games.book.queries import latest_games
from games.championships.board import render_board
from games.championships.featured import featured_championships, still_featured
from spoofleague.leagues.access import board_page
from spoofleague.leagues.cache import cached
from spoofleague.leagues.calendar import DAY, WEEK
from spoofleague.leagues.editions import edition_at
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of
from spoofleague.web.links import link_to
from standings.crowns.queries import throne_of
from standings.home.race import rows_in_danger
from standings.leaderboard.queries import table_for
from standings.rules.periods import Period

ROWS = 8  # as many as can be read across a room


def scoreboard(league: League, games: int) -> dict[str, Any]:
    """Until this week has a game, the table shown is that of the king's week."""
    throne = throne_of(league)
    table = throne.table
    if not table.has_players and throne.king:
        table = table_for(league, Period.week(throne.king.week))
    return {
        "league": league,
        "roster": roster_of(league),
        "throne": throne,
        "last_week": league.running_week - WEEK,
        "table": table,
        "games": latest_games(league, games),
    }


def _scores(league: League) -> str:
    context = scoreboard(league, games=4)
    table = context["table"]
    rows, danger = table.rows, rows_in_danger(league, context["throne"])
    # Those near the crown always have a row. The best of the others fill the rest.
    best = [row for row in rows if row not in danger][: ROWS - len(danger)]
    shown = best + danger[::-1]
    guests = table.guests[: ROWS - len(shown)]
    left_out = len(rows) + len(table.guests) - len(shown) - len(guests)
    context |= {"rows": shown, "guests": guests, "danger": danger, "left_out": left_out}
    return render_to_string("home/board_scores.html", context)


def board(request: HttpRequest, code: str) -> HttpResponseBase:
    try:
        return _board(request, code)
    except Http404:
        context = {
            "scores": render_to_string("home/board_gone.html"),
            "release": settings.RELEASE,
        }
        response = render(request, "home/board.html", context, status=404)
        response["X-Gone"] = "league"
        add_never_cache_headers(response)
        return response


@board_page
def _board(request: HttpRequest, league: League) -> HttpResponse:
    acts = cached(
        league, "stage", lambda: featured_championships(league, partial(render_board, league))
    )
    stage = still_featured(acts, patience=DAY)  # an abandoned one must not hide the king for ever
    scores = stage[0] if stage else cached(league, "board", lambda: _scores(league))
    card = link_to(request, reverse("board_card", args=[league.board_code]))
    context = {
        "league": league,
        "scores": scores,
        "card": card,
        "release": settings.RELEASE,
        "edition": edition_at(league.version),
        "events": reverse("board_events", args=[league.board_code]),
    }
    return render(request, "home/board.html", context)
