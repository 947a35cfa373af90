"""A picture as a reply. Each is drawn when it is first asked for, and the latest few are kept."""

import threading
from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import conditional_page

from spoofleague.leagues.models import League
from spoofleague.web.heavy import heavy_work
from standings.sharing.pictures import Picture
from standings.sharing.renderer import draw


@conditional_page
def png(request: HttpRequest, league: League, picture: Picture) -> HttpResponse:
    with _lock_of(picture):
        return HttpResponse(_drawn(league.pk, picture), content_type="image/png")


@lru_cache(maxsize=32)  # by all that a picture shows, so a kept one is never stale
def _drawn(league_id: int, picture: Picture) -> bytes:
    with heavy_work(league_id):
        return draw(picture)


@lru_cache(maxsize=32)
def _lock_of(picture: Picture) -> threading.Lock:
    """A crew that opens a new picture together waits for one drawing of it, and takes one turn."""
    return threading.Lock()
