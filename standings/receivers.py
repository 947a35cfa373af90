"""The standings follow each change to the book, inside its transaction."""

from contextlib import ExitStack
from datetime import datetime
from typing import Any
from weakref import WeakKeyDictionary

from django.db.models import QuerySet
from django.dispatch import receiver

from games.book.queries import is_latest
from games.book.results import Edit
from games.book.signals import book_changed, book_will_change
from games.models import Action, Game, State
from spoofleague.leagues.locks import reload
from spoofleague.leagues.models import League, Member
from standings.crowns.services import settle_days
from standings.tallies.forecasts import forecast
from standings.tallies.recounts import Recount, recounting
from standings.tallies.services import apply_change, counted, days_played

_LARGE_EDIT = 20_000  # tallies changed: more would hold the lock for too long

_recounts: WeakKeyDictionary[Edit, Recount] = WeakKeyDictionary()


@receiver(book_will_change)
def _prepare(league: League, edit: Edit, games: QuerySet[Game], until: ExitStack, **_: Any) -> None:
    if len(counted(edit).deltas) > _LARGE_EDIT:
        reload(league)
        _recounts[edit] = until.enter_context(recounting(league, forecast(league, games=games)))


@receiver(book_changed)
def _follow(
    league: League, edit: Edit, cause: str, by: Member | None, game: Game | None, **_: Any
) -> None:
    if recount := _recounts.get(edit):
        with recount.switching(cause, by):
            pass  # the edit has been made already
    else:
        change = counted(edit)
        appending = cause == Action.LOGGED and game is not None and is_latest(game)
        apply_change(league, change, appending)
        settle_days(league, change.days, cause, by, game)
    if cause == Action.UNIMPORTED:
        _drop_kept_rules(league, edit)


def _drop_kept_rules(league: League, edit: Edit) -> None:
    """A week that only the undone import had filled is as if it had never been decided."""
    calendar = league.calendar
    its_own = set(map(calendar.week_of, counted(edit).days))
    others = set(map(calendar.week_of, days_played(league)))
    # A game has also filled the weeks that it left, by a correction or by being voided.
    changes = league.activity.filter(action__in=[Action.CORRECTED, Action.RETIMED, Action.VOIDED])
    for state, *times in changes.values_list(
        "game__state", "before__played_at", "after__played_at"
    ):
        weeks = {calendar.week_at(datetime.fromisoformat(time)) for time in times if time}
        (its_own if state == State.STAGED else others).update(weeks)
    kept = league.weeks.exclude(rule="").values_list("pk", "start")
    emptied = its_own - others
    league.weeks.filter(pk__in=[pk for pk, start in kept if start in emptied]).update(rule="")
