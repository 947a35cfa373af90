"""Draws each picture once, when it is first asked for, and keeps the latest few."""

import hashlib
import threading
from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import conditional_page

from spoofleague.leagues.models import League
from spoofleague.web.heavy import heavy_work
from standings.sharing import picture, scoreboard
from standings.sharing.picture import Card, Trophy
from standings.sharing.scoreboard import Scoreboard

Facts = Card | Trophy | Scoreboard  # all that a picture shows, so a kept one can never be stale


def stamp_of(facts: Facts) -> str:
    """For a picture's address, so that an open page fetches it again when it has changed."""
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


@lru_cache(maxsize=32)
def _drawn(league_id: int, facts: Facts) -> bytes:
    with heavy_work(league_id):
        if isinstance(facts, Trophy):
            return picture.render_trophy(facts)
        return picture.render(facts) if isinstance(facts, Card) else scoreboard.render(facts)


@lru_cache(maxsize=32)
def _lock_of(facts: Facts) -> threading.Lock:
    """A crew that opens a new picture together waits for one drawing of it, and takes one turn."""
    return threading.Lock()


@conditional_page
def png(request: HttpRequest, league: League, facts: Facts) -> HttpResponse:
    with _lock_of(facts):
        return HttpResponse(_drawn(league.pk, facts), content_type="image/png")
