"""Reading the hall of kings, from the decided weeks."""

from dataclasses import dataclass
from datetime import date
from heapq import nlargest

from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import roster_of
from standings.queries import crowned_weeks
from standings.records.reigns import King, Reign, kings_of, longest_first, reigns_from
from standings.rules.king import Verdict
from standings.rules.periods import Period
from standings.rules.ranking import Record, severity
from standings.tallies import records_for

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
    """Somebody who has never worn the crown."""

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
    def most_crowned(self) -> list[King]:
        return [king for king in self.kings if king.crowns == self.kings[0].crowns]


def reigns_of(league: League) -> list[Reign]:
    weeks = crowned_weeks(league).filter(start__lt=league.running_week).order_by("start")
    return reigns_from(weeks.values_list("start", "king"), league.running_week)


def hall_of(league: League) -> Hall:
    reigns = reigns_of(league)
    kings = kings_of(reigns)
    longest = longest_first(reigns)[:PODIUM]
    return Hall(reigns, kings, longest, _worst_weeks(league), _never_crowned(league, kings))


def _worst_weeks(league: League) -> list[BadWeek]:
    """By over par, which compares a busy week with a quiet one whatever rule each was under."""
    decided = league.weeks.filter(verdict__isnull=False).order_by("start")
    weeks = [
        BadWeek(start, Verdict.from_json(verdict).record)
        for start, verdict in decided.values_list("start", "verdict")
        if verdict
    ]
    return nlargest(PODIUM, weeks, key=lambda week: severity(week.record, "over_par", 0))


def _never_crowned(league: League, kings: list[King]) -> list[Commoner]:
    crowned = {king.player for king in kings}
    played = {record.player: record.played for record in records_for(league, Period("all"))}
    commoners = [
        Commoner(player, played.get(player.pk, 0))
        for player in roster_of(league).by_name
        if player.pk not in crowned and (player.pk in played or not player.archived)
    ]
    return sorted(commoners, key=lambda commoner: -commoner.played)
