"""Reading all that a player's page tells, from their tallies."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from django.db.models import QuerySet

from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import roster_of
from standings.leaderboard.queries import table_for
from standings.models import Tally
from standings.records.career import Career, Day
from standings.records.hall import reigns_of
from standings.records.luck import Luck, luck_of
from standings.records.reigns import King
from standings.rules.periods import KINDS, Period
from standings.rules.ranking import Record, Row
from standings.rules.tallies import PAR_UNIT, Facet
from standings.tallies.services import tallies_of

RECENT_MONTHS = 12


@dataclass(frozen=True)
class Place:
    """Where a player stands in a period's table. A guest has no row, nor has an absentee."""

    period: Period
    row: Row | None
    players: int
    as_guest: Record | None = None

    @property
    def record(self) -> Record | None:
        return self.row.record if self.row else self.as_guest


@dataclass(frozen=True)
class PeriodRecord:
    period: Period
    record: Record


@dataclass(frozen=True)
class Rivalry:
    rival: Player
    record: Record  # the player's own, in the games that the two shared
    rival_losses: int


@dataclass(frozen=True)
class FirstOut:
    times: int
    known: int  # the games whose order out was kept

    @property
    def rate(self) -> float:
        return self.times / self.known


class Profile:
    def __init__(self, league: League, player: Player) -> None:
        slices = _slices_of(league, player)
        self.player = player
        self.periods = {kind: _place(league, player, kind) for kind in KINDS}
        self.months = _by_period(league, slices[Facet.MONTH], "month")[:RECENT_MONTHS]
        self.years = _by_period(league, slices[Facet.MONTH], "year")
        self.career = Career(_days_of(league, player))
        self.as_king = King(player.pk, [r for r in reigns_of(league) if r.king == player.pk])
        self.rivalries = _rivalries(league, player, slices[Facet.RIVAL])
        self.first_out = _first_out(slices[Facet.FIRST_OUT])
        self.luck = _luck(slices[Facet.ODDS])

    @property
    def nemesis(self) -> Rivalry | None:
        return next((r for r in self.rivalries[:1] if r.record.over_par > 0), None)

    @property
    def lucky_charm(self) -> Rivalry | None:
        under_par = (rivalry for rivalry in self.rivalries if rivalry.record.over_par < 0)
        return min(under_par, key=lambda rivalry: rivalry.record.over_par, default=None)


def _tallies_of(league: League, player: Player) -> QuerySet[Tally]:
    return Tally.objects.filter(player=player, generation=league.tally_generation, played__gt=0)


def _slices_of(league: League, player: Player) -> dict[int, dict[int, Record]]:
    """By facet, and then by key."""
    facets = (Facet.MONTH, Facet.RIVAL, Facet.ODDS, Facet.FIRST_OUT)
    slices: dict[int, dict[int, Record]] = defaultdict(dict)
    for tally in _tallies_of(league, player).filter(facet__in=facets):
        par = Fraction(tally.par, PAR_UNIT)
        slices[tally.facet][tally.key] = Record(player.pk, tally.played, tally.losses, par)
    return slices


def _days_of(league: League, player: Player) -> list[Day]:
    days = _tallies_of(league, player).filter(facet=Facet.DAY).order_by("key")
    rows = days.values_list("key", "form", "losses", "par")
    return [(key, form or "", losses * PAR_UNIT - par) for key, form, losses, par in rows]


def _place(league: League, player: Player, kind: str) -> Place:
    table = table_for(league, Period.around(kind, league.today, league.calendar))
    row = next((row for row in table.rows if row.record.player == player.pk), None)
    as_guest = next((record for record in table.guests if record.player == player.pk), None)
    return Place(table.period, row, len(table.rows), as_guest)


def _by_period(league: League, months: Mapping[int, Record], kind: str) -> list[PeriodRecord]:
    """Newest first."""
    records: dict[Period, Record] = {}
    for key, month in sorted(months.items(), reverse=True):
        period = Period.around(kind, date.fromordinal(key), league.calendar)
        records[period] = records[period] + month if period in records else month
    return [PeriodRecord(period, record) for period, record in records.items()]


def _rivalries(league: League, player: Player, shared: Mapping[int, Record]) -> list[Rivalry]:
    """The furthest over par first."""
    mirrored = tallies_of(league).filter(facet=Facet.RIVAL, key=player.pk)
    their_losses, roster = dict(mirrored.values_list("player", "losses")), roster_of(league)
    rivalries = [
        Rivalry(roster[rival], record, their_losses.get(rival, 0))
        for rival, record in shared.items()
    ]
    return sorted(rivalries, key=lambda r: (-r.record.over_par, -r.record.losses, r.rival.pk))


def _first_out(slices: Mapping[int, Record]) -> FirstOut | None:
    known = sum(record.played for record in slices.values())
    return FirstOut(slices[1].played if 1 in slices else 0, known) if known else None


def _luck(slices: Mapping[int, Record]) -> Luck | None:
    odds = {Fraction(key, PAR_UNIT): record.played for key, record in slices.items()}
    return luck_of(odds, sum(record.losses for record in slices.values())) if odds else None
