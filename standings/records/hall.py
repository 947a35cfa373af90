"""Reading the hall of kings, from the decided weeks and the tallies."""

from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from math import ceil
from operator import itemgetter
from typing import Any

from django.db.models import F, Sum

from spoofleague.leagues.cache import cached
from spoofleague.leagues.calendar import WEEK
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of
from standings.crowns.queries import crowned_weeks
from standings.records.reigns import King, Reign, kings_of, longest_first, reigns_from
from standings.rules.periods import Period
from standings.rules.ranking import Record
from standings.rules.tallies import PAR_UNIT, Facet
from standings.tallies.services import records_for, tallies_of

PODIUM = 3
_PILES = 5
_TALLEST_PILE = 10


@dataclass(frozen=True)
class BadWeek:
    week: date
    record: Record

    @property
    def title(self) -> str:
        return Period.week(self.week).title


class Hall:
    def __init__(self, league: League) -> None:
        self.reigns = reigns_of(league)
        self.kings = kings_of(self.reigns)
        self.longest_reigns = longest_first(self.reigns)[:PODIUM]
        self.worst_weeks = cached(league, "worst_weeks", lambda: _worst_weeks(league))
        self.never_crowned = _never_crowned(league, self.kings)

    @property
    def crowns(self) -> int:
        return sum(king.crowns for king in self.kings)

    @property
    def piles(self) -> list[tuple[King, range]]:
        """The most crowned, each with a coin for each crown, or to scale if that is too tall."""
        most = max([_TALLEST_PILE, *(king.crowns for king in self.kings)])
        return [
            (king, range(ceil(king.crowns * _TALLEST_PILE / most))) for king in self.kings[:_PILES]
        ]


def reigns_of(league: League) -> list[Reign]:
    """Oldest first."""
    weeks = crowned_weeks(league).filter(start__lt=league.running_week).order_by("start")
    return reigns_from(weeks.values_list("start", "king"), league.running_week)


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


def _never_crowned(league: League, kings: list[King]) -> list[dict[str, Any]]:
    """Each such regular and their games, the most games first."""
    crowned = {king.player for king in kings}
    played = {record.player: record.played for record in records_for(league, Period("all"))}
    regulars = [
        {"player": player, "played": played.get(player.pk, 0)}
        for player in roster_of(league).by_name
        if player.pk not in crowned
        and not player.guest
        and (player.pk in played or not player.archived)
    ]
    return sorted(regulars, key=itemgetter("played"), reverse=True)
