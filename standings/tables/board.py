"""The wall board: a read-only page for a break-room screen."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import conditional_page

from spoofleague.leagues.access import board_page
from spoofleague.leagues.models import League
from spoofleague.links import link_to
from standings.tables.caching import cached
from standings.tables.views import scoreboard

ROWS = 8  # as many as can be read across a room


def _scores(league: League) -> str:
    context = scoreboard(league, games=4)
    rows = context["table"].rows
    # Both ends of a long table matter: the top, and those who are near the crown.
    shown = rows if len(rows) <= ROWS else rows[: ROWS // 2] + rows[-ROWS // 2 :]
    context |= {"rows": shown, "left_out": len(rows) - len(shown)}
    return render_to_string("tables/board_scores.html", context)


@conditional_page
@board_page
def board(request: HttpRequest, league: League) -> HttpResponse:
    scores = cached(league, "board", lambda: _scores(league))
    card = link_to(request, reverse("board_card", args=[league.board_code]))
    context = {"league": league, "scores": scores, "card": card, "release": settings.RELEASE}
    return render(request, "tables/board.html", context)
