"""Which guests a seating screen keeps in view. `seating.js` carries on from there."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date

from django.utils import timezone

from games.days import before_day, from_day
from games.queries import live_games
from spoofleague.leagues.calendar import DAY, Calendar
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of

_FIRST_DAY = date(1970, 1, 1)
_MORNING = 6
_MOST_GAMES = 500  # of one day, newest first


def guest_calendar(league: League) -> Calendar:
    """The league's, but with no day that ends before morning: a guest stays past midnight."""
    return replace(league.calendar, week_start_hour=max(league.week_start_hour, _MORNING))


def day_number(league: League) -> int:
    """Today by that calendar, counted from 1970.

    By it, a page that is kept offline can tell when its guests have become an earlier night's.
    """
    return (guest_calendar(league).day_of(timezone.now()) - _FIRST_DAY).days


def guest_days(league: League, seated: Collection[int] = ()) -> dict[int, int]:
    """For each guest, today's number if they are seated or have played today, and otherwise 0."""
    guests = roster_of(league).guests
    if not guests:
        return {}
    calendar, number = guest_calendar(league), day_number(league)
    today = _FIRST_DAY + number * DAY
    games = live_games(league).filter(from_day(calendar, today), before_day(calendar, today + DAY))
    lineups = games.order_by("-played_at").values_list("lineup", flat=True)[:_MOST_GAMES]
    here = set(seated).union(*lineups)
    return {guest: number if guest in here else 0 for guest in guests}
