"""`games.signals.results_changed`, which carried a change that was already counted."""

from typing import Any

from django.dispatch import Signal, receiver

from games.models import Game
from games.results import Edit
from games.signals import book_changed, players_merged
from spoofleague.compat.whole_book import follow_merge
from spoofleague.leagues.models import League, Member
from standings.crowns.deciding import settle_days
from standings.rules.counting import Change
from standings.tallies import apply_change, counted

results_changed = Signal()


def follow_results(
    league: League, change: Change, cause: str, by: Member | None, game: Game | None, **_: Any
) -> None:
    apply_change(league, change)
    settle_days(league, change.days, cause, by, game)


@receiver(book_changed)
def _pass_on(sender: Any, signal: Signal, edit: Edit, **rest: Any) -> None:
    results_changed.send(sender, change=counted(edit), followed=True, **rest)


@receiver(results_changed)
def _follow(followed: bool = False, **sent: Any) -> None:
    """For a program that writes games by itself, and sends the signal."""
    if not followed:
        follow_results(**sent)


@receiver(players_merged)
def _follow_merge(counted: bool = False, **sent: Any) -> None:
    """Likewise, for a program that moves a player's games by itself."""
    if not counted:
        follow_merge(**sent)
