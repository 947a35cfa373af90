"""The wall board: a read-only page for a break-room screen."""

from functools import partial

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from games.championships.board import render_board
from games.championships.featured import featured_championships, still_featured
from spoofleague.leagues.access import board_page
from spoofleague.leagues.cache import cached
from spoofleague.leagues.calendar import DAY
from spoofleague.leagues.editions import edition_at
from spoofleague.leagues.models import League
from spoofleague.web.links import link_to
from standings.home.board_scores import scores_of


def board(request: HttpRequest, code: str) -> HttpResponseBase:
    try:
        return _board(request, code)
    except Http404:
        context = {
            "scores": render_to_string("board/gone.html"),
            "release": settings.RELEASE,
        }
        response = render(request, "board/board.html", context, status=404)
        response["X-Gone"] = "league"
        add_never_cache_headers(response)
        return response


@board_page
def _board(request: HttpRequest, league: League) -> HttpResponse:
    acts = cached(
        league, "stage", lambda: featured_championships(league, partial(render_board, league))
    )
    stage = still_featured(acts, patience=DAY)  # an abandoned one must not hide the king for ever
    scores = stage[0] if stage else scores_of(league)
    card = link_to(request, reverse("board_card", args=[league.board_code]))
    context = {
        "league": league,
        "scores": scores,
        "card": card,
        "release": settings.RELEASE,
        "edition": edition_at(league.version),
        "events": reverse("board_events", args=[league.board_code]),
    }
    return render(request, "board/board.html", context)
