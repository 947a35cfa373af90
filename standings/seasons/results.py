"""Who took the honours of every season that is over."""

from dataclasses import dataclass

from spoofleague.leagues.cache import cached
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of
from standings.rules import honours
from standings.rules.periods import Period
from standings.rules.ranking import Record, rank
from standings.seasons.models import Season
from standings.tallies.services import records_by_period


@dataclass(frozen=True)
class SeasonResult:
    season: Season
    champions: list[Record]
    wooden_spoons: list[Record]


def season_results(league: League, most: int | None = None) -> list[SeasonResult]:
    """The last to end first. A season that no regular played in has no result."""
    return cached(league, f"season_results {most}", lambda: _read_results(league, most))


def _read_results(league: League, most: int | None) -> list[SeasonResult]:
    seasons = league.seasons.filter(end__lt=league.today).order_by("-end", "-pk")[:most]
    periods = [Period("season", season.start, season.end) for season in seasons]
    roster, rule, results = roster_of(league), league.crown_rule, []
    for season, records in zip(seasons, records_by_period(league, periods), strict=True):
        regulars = [record for record in records if record.player not in roster.guests]
        rows = rank(regulars, rule, roster.names)
        if champions := honours.champions(rows):
            results.append(SeasonResult(season, champions, honours.wooden_spoons(rows, rule)))
    return results
