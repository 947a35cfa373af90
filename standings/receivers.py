"""The standings follow each change to the book, inside its transaction."""

from typing import Any

from django.dispatch import receiver

from games.book.queries import is_latest
from games.book.results import Result
from games.book.signals import book_changed
from games.models import Action, Game
from spoofleague.leagues.models import League, Member
from standings.crowns.services import settle_days
from standings.rules.tallies import Change
from standings.tallies.services import apply_change


@receiver(book_changed)
def update_standings(
    league: League,
    removed: list[Result],
    added: list[Result],
    cause: str,
    by: Member | None = None,
    game: Game | None = None,
    **_: Any,
) -> None:
    change = Change.of(league.calendar, removed, added, league.tab_starts_on)
    appending = cause == Action.LOGGED and game is not None and is_latest(game)
    apply_change(league, change, appending)
    settle_days(league, change.days, cause, by, game)
