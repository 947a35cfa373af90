"""Keeps a part of a page until the next write or the next day."""

from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.core.cache import cache

from spoofleague.leagues.models import League

Value = TypeVar("Value")


def cached(league: League, what: str, work_out: Callable[[], Value]) -> Value:
    """One entry for each league and `what`, which must name the viewer if that matters."""
    key, state = f"{league.pk}:{what}", (settings.RELEASE, league.version, league.today)
    kept = cache.get(key)
    if kept is None or kept[0] != state:
        kept = (state, work_out())
        cache.set(key, kept)
    return kept[1]
