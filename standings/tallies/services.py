"""Running totals, kept in step with the games, so that no table has to count them again."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from fractions import Fraction
from functools import reduce
from itertools import islice
from operator import or_
from typing import Any

from django.db import connection
from django.db.models import F, Q, QuerySet, Sum, Value

from games.book.queries import live_games, results_of
from spoofleague.db.bulk import update_many
from spoofleague.leagues.calendar import DAY, WEEK, next_month
from spoofleague.leagues.models import League
from standings.models import Tally
from standings.rules.periods import Period
from standings.rules.ranking import Record
from standings.rules.tallies import PAR_UNIT, Change, Facet

# The ORM's upsert can replace a column but not add to it.
ADD = """
    INSERT INTO standings_tally AS tally
        (league_id, generation, facet, key, player_id, played, losses, par, balance, form)
    VALUES {rows}
    ON CONFLICT (player_id, generation, facet, key) DO UPDATE SET
        played = tally.played + excluded.played, losses = tally.losses + excluded.losses,
        par = tally.par + excluded.par, balance = tally.balance + excluded.balance,
        form = CASE WHEN {appending} OR excluded.facet <> {day} THEN tally.form || excluded.form END
"""
BATCH = 2000
_MOST_IN_A_UNION = 100  # SQLite takes 500


def tallies_of(league: League) -> QuerySet[Tally]:
    return Tally.objects.filter(league=league.pk, generation=league.tally_generation)


def apply_change(league: League, change: Change, appending: bool = False) -> None:
    """`appending` says that the change only adds games, later than any that are counted."""
    with connection.cursor() as cursor:
        for statement in additions(league, league.tally_generation, change, appending):
            cursor.execute(statement)
    if change.days and not appending:
        _mend_forms(league, min(change.days), max(change.days))


def additions(league: League, generation: int, change: Change, appending: bool) -> Iterator[str]:
    """The statements that add a change to one generation of a league's tallies."""
    # Whole numbers and our own marks: binding hundreds of parameters costs more than the write.
    row = f"({league.pk:d}, {generation:d}" + ", {:d}" * 7 + ", '{}')"
    rows = (row.format(*s, *delta, change.forms.get(s, "")) for s, delta in change.deltas.items())
    while batch := ", ".join(islice(rows, BATCH)):
        yield ADD.format(rows=batch, appending=appending, day=int(Facet.DAY))


def _mend_forms(league: League, first: date, last: date) -> None:
    """Read the order of play again, for the days on which a change has made it unknown."""
    span = (first.toordinal(), last.toordinal())
    unknown = tallies_of(league).filter(facet=Facet.DAY, key__range=span, form=None)
    slices = {(key, player): pk for pk, key, player in unknown.values_list("pk", "key", "player")}
    if not slices:
        return
    calendar, forms = league.calendar, dict.fromkeys(slices.values(), "")
    for start, end in _runs({date.fromordinal(key) for key, _ in slices}):
        games = live_games(league).filter(played_at__range=calendar.around(start, end))
        for result in results_of(games.order_by("played_at", "pk")):
            day = calendar.day_of(result.played_at)
            for player in result.players:
                if start <= day <= end and (pk := slices.get((day.toordinal(), player))):
                    forms[pk] += result.mark(player)
    update_many(Tally, ["form"], ({"id": pk, "form": form} for pk, form in forms.items()))


def _runs(days: Collection[date]) -> list[tuple[date, date]]:
    """What to read to cover these days. Those within a week of each other are read together."""
    runs: list[tuple[date, date]] = []
    for day in sorted(days):
        if runs and day - runs[-1][1] <= WEEK:
            runs[-1] = (runs[-1][0], day)
        else:
            runs.append((day, day))
    return runs


def days_played(league: League) -> frozenset[date]:
    days = tallies_of(league).filter(facet=Facet.DAY, played__gt=0)
    return frozenset(map(date.fromordinal, days.values_list("key", flat=True).distinct()))


def first_day_played(league: League) -> date | None:
    days = tallies_of(league).filter(facet=Facet.DAY, played__gt=0).order_by("key")
    key = days.values_list("key", flat=True).first()
    return date.fromordinal(key) if key else None


def _covering(period: Period) -> list[tuple[Facet, date, date]]:
    """The whole months inside a period, and the days left over at its ends."""
    start, end = period.start, period.end
    if start is None or end is None:
        return [(Facet.MONTH, date.min, date.max)]
    first, after = next_month(start - DAY), (end + DAY).replace(day=1)
    if first >= after:
        return [(Facet.DAY, start, end)]
    runs = [
        (Facet.DAY, start, first - DAY),
        (Facet.MONTH, first, after - DAY),
        (Facet.DAY, after, end),
    ]
    return [run for run in runs if run[1] <= run[2]]


def _tallies_in(league: League, period: Period) -> QuerySet[Tally]:
    ours = {"league": league.pk, "generation": league.tally_generation}  # in each, for the index
    runs = (
        Q(**ours, facet=facet, key__range=(first.toordinal(), last.toordinal()))
        for facet, first, last in _covering(period)
    )
    return Tally.objects.filter(reduce(or_, runs))


def records_for(league: League, period: Period) -> list[Record]:
    return [_record(totals) for totals in _summed(_tallies_in(league, period))]


def records_by_period(league: League, periods: Sequence[Period]) -> list[list[Record]]:
    """`records_for` each of many periods, which may overlap, in one query for each hundred."""
    records: list[list[Record]] = [[] for _ in periods]
    sums = [_summed(_tallies_in(league, each), place=Value(n)) for n, each in enumerate(periods)]
    for start in range(0, len(sums), _MOST_IN_A_UNION):
        first, *others = sums[start : start + _MOST_IN_A_UNION]
        for totals in first.union(*others, all=True):
            records[totals["place"]].append(_record(totals))
    return records


def records_by_week(league: League, weeks: Collection[date]) -> dict[date, list[Record]]:
    """`records_for` many weeks, in one query for each run of them."""
    records: dict[date, list[Record]] = {week: [] for week in weeks}
    for first, last in _runs(weeks):
        origin, end = first.toordinal(), (last + WEEK - DAY).toordinal()
        days = tallies_of(league).filter(facet=Facet.DAY, key__range=(origin, end))
        for totals in _summed(days, week=(F("key") - origin) / 7):
            records[first + totals["week"] * WEEK].append(_record(totals))
    return records


def _summed(tallies: QuerySet[Tally], **also_by: Any) -> QuerySet[Tally, Any]:
    by_player = tallies.filter(played__gt=0).values("player", **also_by)
    return by_player.annotate(Sum("played"), Sum("losses"), Sum("par"))


def _record(totals: dict[str, Any]) -> Record:
    par = Fraction(totals["par__sum"], PAR_UNIT)
    return Record(totals["player"], totals["played__sum"], totals["losses__sum"], par)
