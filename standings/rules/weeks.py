"""Whole weeks, from results alone: who is crowned, and where a new calendar puts each week."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date, datetime, timedelta
from fractions import Fraction
from functools import partial

from games.book.results import Result
from spoofleague.leagues.calendar import WEEK, Calendar
from standings.rules.king import Verdict, choose_king
from standings.rules.ranking import Record
from standings.rules.tallies import PAR_UNIT, par_of


def verdicts_of(
    results: Iterable[Result],
    calendar: Calendar,
    rule_of: Callable[[date], str],
    guests_in: Callable[[date], Collection[int]],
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


def week_overlapping(old: Calendar, week: date, new: Calendar) -> date:
    """The new week that overlaps an old one most, or the earlier of two that are equal."""
    first = new.week_at(old.start_of(week))
    return max([first, first + WEEK], key=partial(overlap, old, week, new))


def overlap(old: Calendar, old_week: date, new: Calendar, new_week: date) -> timedelta:
    start = max(old.start_of(old_week), new.start_of(new_week))
    return min(old.end_of_week(old_week), new.end_of_week(new_week)) - start


def week_moved_to(old: Calendar, week: date, new: Calendar, now: datetime) -> date:
    """Where a week's kept rule and chosen king go. A week that is over stays over."""
    was_running, running = old.week_at(now), new.week_at(now)
    if week < was_running:
        return min(week_overlapping(old, week, new), running - WEEK)
    return running + (week - was_running)
