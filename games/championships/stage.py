"""The championships that the home and the wall board lead with: any running, or just won."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F, Q
from django.db.models.lookups import IsNull
from django.utils import timezone

from games.championships.telling import Night
from spoofleague.leagues.models import League

_CURTAIN_CALL = timedelta(hours=6)
_MOST_AT_ONCE = 3


class Act(NamedTuple):
    markup: str
    won: bool
    changed_at: datetime


def acts_of(league: League, render: Callable[[Night], str]) -> list[Act]:
    """Those that are running come first. The list can be kept until the league's next write."""
    current = Q(champion=None) | Q(changed_at__gt=timezone.now() - _CURTAIN_CALL)
    first = league.championships.filter(current).order_by(IsNull(F("champion"), False), "-pk")
    return [
        Act(render(Night(league, each)), each.champion_id is not None, each.changed_at)
        for each in first[:_MOST_AT_ONCE]
    ]


def on_stage(acts: Iterable[Act], patience: timedelta = timedelta.max) -> list[str]:
    """One that is running leaves too, if nothing has happened in it for longer than `patience`."""
    now = timezone.now()
    return [a.markup for a in acts if now - a.changed_at < (_CURTAIN_CALL if a.won else patience)]
