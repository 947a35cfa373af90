"""Reading all that a player's page tells, from their tallies."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from django.db.models import QuerySet

from games.book.results import LOST, WON
from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import roster_of
from standings.leaderboard.queries import table_for
from standings.models import Tally
from standings.records.career import Career, Day, Point, Streak
from standings.records.hall import reigns_of
from standings.records.luck import Luck, luck_of
from standings.records.reigns import King
from standings.rules.periods import KINDS, Period
from standings.rules.ranking import Record, Row
from standings.rules.tallies import PAR_UNIT, Facet
from standings.tallies.services import tallies_of

RECENT_MONTHS = 12


class Figures(NamedTuple):
    played: int
    losses: int
    par: int  # in PAR_UNITs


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
class Spell:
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


@dataclass(frozen=True)
class Profile:
    player: Player
    places: dict[str, Place]  # in this week, month and year, and in all time
    months: list[Spell]  # newest first, as are the years
    years: list[Spell]
    form: str
    present_streak: Streak | None
    longest_winning: Streak | None
    longest_losing: Streak | None
    course: list[Point]
    royalty: King
    rivalries: list[Rivalry]  # the furthest over par first
    first_out: FirstOut | None
    luck: Luck | None

    @property
    def nemesis(self) -> Rivalry | None:
        return next((r for r in self.rivalries[:1] if r.record.over_par > 0), None)

    @property
    def lucky_charm(self) -> Rivalry | None:
        under_par = (rivalry for rivalry in self.rivalries if rivalry.record.over_par < 0)
        return min(under_par, key=lambda rivalry: rivalry.record.over_par, default=None)


def profile_of(league: League, player: Player) -> Profile:
    tallies = _slices_of(league, player)
    months = tallies[Facet.MONTH]
    days = _days_of(league, player)
    career = Career(days) if days else None
    return Profile(
        player=player,
        places={kind: _place(league, player, kind) for kind in KINDS},
        months=_spells(league, player, months, "month")[:RECENT_MONTHS],
        years=_spells(league, player, months, "year"),
        form=career.form if career else "",
        present_streak=career.present_streak if career else None,
        longest_winning=career.longest_streak(WON) if career else None,
        longest_losing=career.longest_streak(LOST) if career else None,
        course=career.course() if career else [],
        royalty=King(player.pk, [r for r in reigns_of(league) if r.king == player.pk]),
        rivalries=_rivalries(league, player, tallies[Facet.RIVAL]),
        first_out=_first_out(tallies[Facet.FIRST_OUT]),
        luck=_luck(tallies[Facet.ODDS]),
    )


def _tallies_of(league: League, player: Player) -> QuerySet[Tally]:
    return Tally.objects.filter(player=player, generation=league.tally_generation, played__gt=0)


def _slices_of(league: League, player: Player) -> dict[int, dict[int, Figures]]:
    facets = (Facet.MONTH, Facet.RIVAL, Facet.ODDS, Facet.FIRST_OUT)
    rows = _tallies_of(league, player).filter(facet__in=facets)
    tallies: dict[int, dict[int, Figures]] = defaultdict(dict)
    for facet, key, *figures in rows.values_list("facet", "key", *Figures._fields):
        tallies[facet][key] = Figures(*figures)
    return tallies


def _days_of(league: League, player: Player) -> list[Day]:
    days = _tallies_of(league, player).filter(facet=Facet.DAY).order_by("key")
    rows = days.values_list("key", "form", "losses", "par")
    return [(key, form or "", losses * PAR_UNIT - par) for key, form, losses, par in rows]


def _record(player: Player, slices: Iterable[Figures]) -> Record:
    played, losses, par = map(sum, zip(*slices, strict=True))
    return Record(player.pk, played, losses, Fraction(par, PAR_UNIT))


def _place(league: League, player: Player, kind: str) -> Place:
    table = table_for(league, Period.around(kind, league.today, league.calendar))
    row = next((row for row in table.rows if row.record.player == player.pk), None)
    as_guest = next((record for record in table.guests if record.player == player.pk), None)
    return Place(table.period, row, len(table.rows), as_guest)


def _spells(
    league: League, player: Player, months: Mapping[int, Figures], kind: str
) -> list[Spell]:
    calendar, newest_first = league.calendar, sorted(months, reverse=True)
    spells = groupby(newest_first, lambda key: Period.around(kind, date.fromordinal(key), calendar))
    return [Spell(period, _record(player, (months[k] for k in keys))) for period, keys in spells]


def _rivalries(league: League, player: Player, shared: Mapping[int, Figures]) -> list[Rivalry]:
    mirrored = tallies_of(league).filter(facet=Facet.RIVAL, key=player.pk)
    their_losses, roster = dict(mirrored.values_list("player", "losses")), roster_of(league)
    rivalries = [
        Rivalry(roster[rival], _record(player, [figures]), their_losses.get(rival, 0))
        for rival, figures in shared.items()
    ]
    return sorted(rivalries, key=lambda r: (-r.record.over_par, -r.record.losses, r.rival.pk))


def _first_out(slices: Mapping[int, Figures]) -> FirstOut | None:
    known = sum(figures.played for figures in slices.values())
    return FirstOut(slices[1].played if 1 in slices else 0, known) if known else None


def _luck(slices: Mapping[int, Figures]) -> Luck | None:
    odds = {Fraction(key, PAR_UNIT): figures.played for key, figures in slices.items()}
    return luck_of(odds, sum(figures.losses for figures in slices.values())) if odds else None
