"""What a change would do to the crowns, found by making it and rolling it back."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Generic, TypeVar

from django.db import transaction

from spoofleague.leagues.locking import writing
from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import roster_of
from standings.administration.league_settings import week_overlapping
from standings.rules.periods import Period

Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class CrownMove:
    week: date
    before: Player | None
    after: Player | None

    @property
    def title(self) -> str:
        return Period.week(self.week).title


@dataclass(frozen=True)
class Preview(Generic[Outcome]):
    outcome: Outcome
    moves: list[CrownMove]


def _kings(league: League) -> dict[date, int]:
    return dict(league.weeks.filter(king__isnull=False).values_list("start", "king_id"))


def preview(league: League, change: Callable[[League], Outcome]) -> Preview[Outcome]:
    trial = League.objects.get(pk=league.pk)
    with writing(trial):
        roster, old_calendar, old_kings = roster_of(trial), trial.calendar, _kings(trial)
        outcome = change(trial)
        after = _kings(trial)
        transaction.set_rollback(True)
    before = {week_overlapping(old_calendar, w, trial.calendar)[0]: k for w, k in old_kings.items()}
    moves = [
        CrownMove(week, roster.get(before.get(week, 0)), roster.get(after.get(week, 0)))
        for week in sorted(before.keys() | after.keys(), reverse=True)
        if before.get(week) != after.get(week)
    ]
    return Preview(outcome, moves)
