"""The note on when a league's day starts, for the few places where a date would surprise."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Any

from django import template
from django.utils import timezone

from games.models import Game
from spoofleague.leagues.models import League

register = template.Library()


@register.inclusion_tag("web/league_day.html")
def day_note(
    league: League, game: Game | None = None, games: Iterable[Game] = (), day: date | None = None
) -> dict[str, Any]:
    """For a page that shows one `game`, a list of `games`, or a `day` that it treats as today."""
    if not league.week_start_hour:
        return {}
    calendar = league.calendar

    def surprises(moment: datetime) -> bool:
        return calendar.day_of(moment) != moment.astimezone(calendar.zone).date()

    return {
        "hour": f"{league.week_start_hour:02}:00",
        "counts_for": game and surprises(game.played_at) and calendar.day_of(game.played_at),
        "any_before_the_hour": any(surprises(each.played_at) for each in games),
        "still_today": day == league.today and surprises(timezone.now()) and day,
    }
