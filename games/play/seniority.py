"""Who outranks whom, in a form that a page may carry without giving away a date of birth."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from spoofleague.leagues.models import Player


def age_order(players: Iterable[Player]) -> dict[int, int]:
    """Each player's place by age within their own grade, from 1 for the eldest.

    Age only ever breaks a tie of grades, so this is all that picking a first caller needs.
    Players born on the same day share a place, and one with no date has none.
    """
    by_grade: dict[int | None, dict[int, date]] = defaultdict(dict)
    for player in players:
        if player.born is not None:
            by_grade[player.grade][player.pk] = player.born
    order = {}
    for peers in by_grade.values():
        place = {day: place for place, day in enumerate(sorted(set(peers.values())), start=1)}
        order.update({player: place[born] for player, born in peers.items()})
    return order
