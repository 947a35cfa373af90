"""The championships that the home and the wall board lead with: running, or just won."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import Generic, NamedTuple, TypeVar

from django.utils import timezone

from games.championships.headlines import Night
from spoofleague.leagues.calendar import WEEK
from spoofleague.leagues.models import League

_ONE_NIGHT = timedelta(hours=6)
_MOST_AT_ONCE = 3

Shown = TypeVar("Shown")


class Featured(NamedTuple, Generic[Shown]):
    shown: Shown
    changed_at: datetime
    awaited: bool  # it has no champion, and nothing has happened in another since


def featured_championships(
    league: League, render: Callable[[Night], Shown]
) -> list[Featured[Shown]]:
    """The one that changed last comes first. The list can be kept until the league's next write."""
    now, featured = timezone.now(), []
    recent = league.championships.filter(changed_at__gt=now - WEEK).order_by("-changed_at", "-pk")
    for place, each in enumerate(recent[:_MOST_AT_ONCE]):
        awaited = place == 0 and each.champion_id is None
        if awaited or now - each.changed_at < _ONE_NIGHT:
            featured.append(Featured(render(Night(league, each)), each.changed_at, awaited))
    return featured


def still_featured(featured: Iterable[Featured[Shown]], patience: timedelta = WEEK) -> list[Shown]:
    """Each stays for a night after its last change, and one that is awaited for `patience`."""
    now = timezone.now()
    return [
        f.shown for f in featured if now - f.changed_at < (patience if f.awaited else _ONE_NIGHT)
    ]
