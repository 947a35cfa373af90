"""What a set of results adds up to, in the slices that the tallies keep."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import IntEnum
from itertools import chain
from math import lcm

from games.book.results import MAX_SEATS, Result
from spoofleague.leagues.calendar import Calendar

# Par is counted in whole units of this size, so that a database can add it up exactly.
PAR_UNIT = lcm(*range(2, MAX_SEATS + 1))


class Facet(IntEnum):
    """A way to slice a player's record. The comment says what the key of a slice is."""

    DAY = 1  # the league day's ordinal
    MONTH = 2  # the ordinal of the month's first day
    RIVAL = 3  # the id of another player at the table
    ODDS = 4  # the chance of losing such a game, in PAR_UNITs
    FIRST_OUT = 5  # 1 if they were, 0 if somebody else was
    TAB = 6  # 0: games with an amount still owed, since the tab's first day


Slice = tuple[int, int, int]  # facet, key, player


@dataclass(frozen=True)
class Change:
    """Results that left the book or entered it, summed for each slice of each player's record."""

    days: frozenset[date]
    deltas: dict[Slice, list[int]]  # played, losses, par in PAR_UNITs, balance in cents
    forms: dict[Slice, str]  # for DAY slices: the added results, in the order played

    @classmethod
    def of(
        cls,
        calendar: Calendar,
        removed: Iterable[Result] = (),
        added: Iterable[Result] = (),
        tab_starts_on: date | None = None,
    ) -> "Change":
        days = set()
        deltas: dict[Slice, list[int]] = defaultdict(lambda: [0, 0, 0, 0])
        forms: dict[Slice, str] = defaultdict(str)
        removed, added = list(removed), sorted(added, key=lambda result: result.played_at)
        for result in removed:
            days.add(day := calendar.day_of(result.played_at))
            _count(deltas, result, day, -1, tab_starts_on)
        for result in added:
            days.add(day := calendar.day_of(result.played_at))
            _count(deltas, result, day, 1, tab_starts_on)
            for player in result.players:
                forms[Facet.DAY, day.toordinal(), player] += result.mark(player)
        _count_rivals(deltas, removed, -1)
        _count_rivals(deltas, added, 1)
        return cls(frozenset(days), dict(deltas), dict(forms))


def par_of(result: Result) -> int:
    """What one game adds to the par of each player at the table, in PAR_UNITs."""
    return PAR_UNIT * result.losers // len(result.players)


def _count(
    deltas: dict[Slice, list[int]], result: Result, day: date, sign: int, tab_starts_on: date | None
) -> None:
    par, ordinal = par_of(result), day.toordinal()
    owed_cents = 0 if tab_starts_on and day < tab_starts_on else result.owed_cents
    shared = [(Facet.DAY, ordinal), (Facet.MONTH, ordinal - day.day + 1), (Facet.ODDS, par)]
    if owed_cents:
        shared.append((Facet.TAB, 0))
    for player in result.players:
        lost = result.lost(player)
        slices = shared.copy()
        if result.first_out is not None:
            slices.append((Facet.FIRST_OUT, int(player == result.first_out)))
        for facet, key in slices:
            delta = deltas[facet, key, player]
            delta[0] += sign
            delta[1] += sign * lost
            delta[2] += sign * par
        if owed_cents:
            shares = 1 - len(result.players) if lost else 1
            deltas[Facet.TAB, 0, player][3] += sign * shares * owed_cents


def _count_rivals(deltas: dict[Slice, list[int]], results: Iterable[Result], sign: int) -> None:
    """A table of 30 has 870 rivalries, so a player's like games are counted together."""
    alike = defaultdict(list)
    for result in results:
        par = par_of(result)
        for player in result.players:
            alike[player, result.lost(player), par].append(result.players)
    for (player, lost, par), tables in alike.items():
        for rival, games in Counter(chain.from_iterable(tables)).items():
            if rival != player:
                delta = deltas[Facet.RIVAL, rival, player]
                delta[0] += sign * games
                delta[1] += sign * games * lost
                delta[2] += sign * games * par
