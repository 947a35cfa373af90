"""Whole weeks, from results alone: who is crowned, and where a new calendar puts each week."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date, datetime, timedelta
from fractions import Fraction
from functools import partial

from games.results import Result
from spoofleague.leagues.calendar import WEEK, Calendar
from standings.rules.counting import PAR_UNIT, par_of
from standings.rules.king import Verdict, choose_king
from standings.rules.ranking import Record


def verdicts_of(
    results: Iterable[Result],
    calendar: Calendar,
    rule_of: Callable[[date], str],
    guests_in: Callable[[date], Collection[int]] = lambda week: (),
) -> dict[date, Verdict]:
    """The verdict on each week in which a regular lost, whether or not it has ended."""
    weeks = defaultdict(list)
    for result in results:
        weeks[calendar.week_at(result.played_at)].append(result)
    verdicts = {}
    for week, games in weeks.items():
        guests = guests_in(week)
        regulars = [record for record in _records(games) if record.player not in guests]
        if verdict := choose_king(regulars, rule_of(week), partial(_latest_losses, games)):
            verdicts[week] = verdict
    return verdicts


def _records(results: Iterable[Result]) -> list[Record]:
    played, losses, par = Counter[int](), Counter[int](), Counter[int]()
    for result in results:
        share = par_of(result)
        for player in result.players:
            played[player] += 1
            losses[player] += result.lost(player)
            par[player] += share
    return [Record(p, played[p], losses[p], Fraction(par[p], PAR_UNIT)) for p in played]


def _latest_losses(results: Iterable[Result], players: Sequence[int]) -> dict[int, datetime]:
    return {
        player: result.played_at
        for result in sorted(results, key=lambda result: result.played_at)
        for player in players
        if player in result.players and result.lost(player)
    }


def week_overlapping(old: Calendar, week: date, new: Calendar) -> tuple[date, timedelta]:
    """The new week that overlaps an old one most (the earlier, of two equal), and by how much."""
    start, end = old.start_of(week), old.end_of_week(week)
    first = new.week_at(start)
    overlaps = {
        candidate: min(end, new.end_of_week(candidate)) - max(start, new.start_of(candidate))
        for candidate in (first, first + WEEK)
    }
    return max(overlaps.items(), key=lambda pair: pair[1])
