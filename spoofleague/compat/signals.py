"""`games.signals.results_changed`, which carried a change that was already counted."""

from typing import Any

from django.dispatch import Signal, receiver

from games.results import Edit
from games.signals import book_changed
from standings.crowns.deciding import follow_results
from standings.tallies import counted

results_changed = Signal()


@receiver(book_changed)
def _pass_on(sender: Any, signal: Signal, edit: Edit, **rest: Any) -> None:
    results_changed.send(sender, change=counted(edit), followed=True, **rest)


@receiver(results_changed)
def _follow(followed: bool = False, **sent: Any) -> None:
    """For a program that writes games by itself, and sends the signal."""
    if not followed:
        follow_results(**sent)
