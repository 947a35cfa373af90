"""The first day of the tab, through changes of settings that would otherwise hide a debt."""

from datetime import date

from games.book.debts import on_the_tab
from games.models import Action, State
from spoofleague.leagues.calendar import Calendar
from spoofleague.leagues.models import League


def start_when_turned_on(league: League, today: date) -> date | None:
    """Today. But a tab that has missed no stake while it was off carries on where it stopped."""
    settings = league.activity.filter(action__in=[Action.SETTINGS, Action.RECUT])
    turned_off = settings.filter(details__before__keeps_tab=True).order_by("pk").last()
    if turned_off is None:
        return today
    missed = league.games.filter(owed=True, state=State.LIVE, logged_at__gt=turned_off.at)
    return today if missed.exists() else league.tab_starts_on


def start_by_new_calendar(league: League, calendar: Calendar) -> date | None:
    """A new time zone or hour can move the tab's first debt to the day before."""
    if league.tab_starts_on is None:
        return None
    first = on_the_tab(league).filter(state=State.LIVE).order_by("played_at").first()
    if first is None:
        return league.tab_starts_on
    return min(league.tab_starts_on, calendar.day_of(first.played_at))
