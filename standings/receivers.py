"""The standings follow each change to the book, inside its transaction."""

from typing import Any

from django.dispatch import receiver

from games.activity.services import mark_as_done_by
from games.book.queries import is_latest
from games.book.results import Edit
from games.book.signals import book_changed
from games.models import Action, Game
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.signals import name_picked
from standings.crowns.services import settle_days
from standings.models import Decision
from standings.tallies.services import apply_change, counted


@receiver(book_changed)
def _follow(
    league: League, edit: Edit, cause: str, by: Member | None, game: Game | None, **_: Any
) -> None:
    change = counted(edit)
    appending = cause == Action.LOGGED and game is not None and is_latest(game)
    apply_change(league, change, appending)
    settle_days(league, change.days, cause, by, game)


@receiver(name_picked)
def _keep_the_name_worn(member: Member, left: int | None, **_: Any) -> None:
    if left:
        mark_as_done_by(Decision.objects.all(), member, left)
