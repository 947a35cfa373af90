"""The standings follow an import, or its undoing. A large one is counted with no lock."""

from contextlib import AbstractContextManager, nullcontext
from datetime import datetime

from django.db.models import QuerySet

from games.models import Action, Game, State
from spoofleague.leagues.locks import reload
from spoofleague.leagues.models import League, Member
from standings.crowns.services import settle_days
from standings.rules.tallies import Change
from standings.tallies.forecasts import forecast
from standings.tallies.recounts import Recount, recounting
from standings.tallies.services import apply_change, days_played

_LARGE_EDIT = 20_000  # tallies changed: more would hold the lock for too long


def recount_if_large(
    league: League, change: Change, afterwards: QuerySet[Game]
) -> AbstractContextManager[Recount | None]:
    """Enter it before the lock is taken. `afterwards` has the games that will then count."""
    if len(change.deltas) <= _LARGE_EDIT:
        return nullcontext()
    reload(league)
    return recounting(league, forecast(league, games=afterwards))


def count_change(
    league: League, change: Change, recount: Recount | None, cause: str, by: Member | None
) -> None:
    """Call it inside `writing`, once the games have been changed."""
    if recount:
        with recount.switching(cause, by):
            pass
    else:
        apply_change(league, change)
        settle_days(league, change.days, cause, by)


def drop_kept_rules(league: League, change: Change) -> None:
    """A week that only the undone import had filled is as if it had never been decided."""
    calendar = league.calendar
    its_own = set(map(calendar.week_of, change.days))
    others = set(map(calendar.week_of, days_played(league)))
    # A game has also filled the weeks that it left, by a correction or by being voided.
    moves = league.activity.filter(action__in=[Action.CORRECTED, Action.RETIMED, Action.VOIDED])
    for state, *times in moves.values_list("game__state", "before__played_at", "after__played_at"):
        weeks = {calendar.week_at(datetime.fromisoformat(time)) for time in times if time}
        (its_own if state == State.STAGED else others).update(weeks)
    kept = league.weeks.exclude(rule="").values_list("pk", "start")
    emptied = its_own - others
    league.weeks.filter(pk__in=[pk for pk, start in kept if start in emptied]).update(rule="")
