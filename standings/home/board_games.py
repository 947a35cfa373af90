"""The games on the wall board: tonight's, and those that are news."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from games.book.queries import latest_game, live_games
from games.models import Game
from spoofleague.leagues.cache import cached
from spoofleague.leagues.models import League

NEWS_LASTS = timedelta(minutes=10)
_MOST_NEWS = 30
_LONGEST_BREAK = timedelta(hours=6)
_LONGEST_NIGHT = timedelta(hours=12)
_DAYTIME = range(6, 17)


class Tonight(NamedTuple):
    games: int
    by_day: bool


def night_in_progress(league: League) -> Tonight | None:
    """It goes by the latest game and not by the calendar, so that it runs on past midnight."""
    latest = latest_game(league)
    if latest is None or timezone.now() - latest.played_at > _LONGEST_BREAK:
        return None
    games = live_games(league).filter(played_at__gt=latest.played_at - _LONGEST_NIGHT)
    hour = latest.played_at.astimezone(league.calendar.zone).hour
    return Tonight(cached(league, "games tonight", games.count), by_day=hour in _DAYTIME)


def just_logged(league: League) -> list[Game]:
    """In the order that they came. An imported game is no news, nor is one from another night."""
    now = timezone.now()
    games = live_games(league).filter(
        played_at__gt=now - _LONGEST_BREAK, logged_at__gt=now - NEWS_LASTS, imported=False
    )
    return list(games.defer("rounds").order_by("-logged_at", "-pk")[:_MOST_NEWS])[::-1]
