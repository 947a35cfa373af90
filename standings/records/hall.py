"""Reading the hall of kings, from the decided weeks and the tallies."""

from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from django.db.models import F, Sum

from spoofleague.leagues.calendar import WEEK
from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import roster_of
from standings.crowns.queries import crowned_weeks
from standings.home.cache import cached
from standings.records.reigns import King, Reign, kings_of, longest_first, reigns_from
from standings.rules.periods import Period
from standings.rules.ranking import Record
from standings.rules.tallies import PAR_UNIT, Facet
from standings.tallies.services import records_for, tallies_of

PODIUM = 3


@dataclass(frozen=True)
class BadWeek:
    week: date
    record: Record

    @property
    def title(self) -> str:
        return Period.week(self.week).title


@dataclass(frozen=True)
class Commoner:
    """A regular who has never worn the crown."""

    player: Player
    played: int


@dataclass(frozen=True)
class Hall:
    reigns: list[Reign]  # oldest first
    kings: list[King]
    longest_reigns: list[Reign]
    worst_weeks: list[BadWeek]
    never_crowned: list[Commoner]

    @property
    def crowns(self) -> int:
        return sum(king.crowns for king in self.kings)

    @property
    def most_crowned(self) -> list[King]:
        return [king for king in self.kings if king.crowns == self.kings[0].crowns]


def reigns_of(league: League) -> list[Reign]:
    weeks = crowned_weeks(league).filter(start__lt=league.running_week).order_by("start")
    return reigns_from(weeks.values_list("start", "king"), league.running_week)


def hall_of(league: League) -> Hall:
    reigns = reigns_of(league)
    kings = kings_of(reigns)
    longest = longest_first(reigns)[:PODIUM]
    worst = cached(league, "worst_weeks", lambda: _worst_weeks(league))
    return Hall(reigns, kings, longest, worst, _never_crowned(league, kings))


def _worst_weeks(league: League) -> list[BadWeek]:
    """Of every regular's finished weeks, crowned or not, those furthest over par.

    Over par compares a busy week with a quiet one, whatever rule each was under.
    """
    running = league.running_week.toordinal()
    days = tallies_of(league).filter(facet=Facet.DAY, key__lt=running)
    roster = roster_of(league)
    days = days.exclude(player__in=roster.guests)
    for player in roster.players:
        if player.regular_since:
            first_week = league.calendar.week_of(player.regular_since)
            days = days.exclude(player=player.pk, key__lt=first_week.toordinal())
    weeks = (
        days.annotate(weeks_ago=(running + 6 - F("key")) / 7)
        .values("weeks_ago", "player")
        .annotate(games=Sum("played"), lost=Sum("losses"), expected=Sum("par"))
        .alias(over_par=F("lost") * PAR_UNIT - F("expected"))
        .filter(over_par__gt=0)
        .order_by("-over_par", "-lost", "games", "-weeks_ago", "player")
    )
    return [
        BadWeek(
            league.running_week - week["weeks_ago"] * WEEK,
            Record(
                week["player"], week["games"], week["lost"], Fraction(week["expected"], PAR_UNIT)
            ),
        )
        for week in weeks[:PODIUM]
    ]


def _never_crowned(league: League, kings: list[King]) -> list[Commoner]:
    crowned = {king.player for king in kings}
    played = {record.player: record.played for record in records_for(league, Period("all"))}
    commoners = [
        Commoner(player, played.get(player.pk, 0))
        for player in roster_of(league).by_name
        if player.pk not in crowned
        and not player.guest
        and (player.pk in played or not player.archived)
    ]
    return sorted(commoners, key=lambda commoner: -commoner.played)
