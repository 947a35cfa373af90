"""Cups and wooden spoons, whether a season or a championship gave them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from games.championships.models import Championship
from games.championships.queries import decided_championships, trophies_of
from spoofleague.leagues.models import League, Player
from standings.seasons.results import SeasonResult, season_results

_IN_HALL = 3


@dataclass(frozen=True)
class Contest:
    kind: str  # "season" or "championship", which is also the name of its page
    pk: int
    name: str
    day: date
    champions: list[int]
    wooden_spoons: list[int]


@dataclass(frozen=True)
class Prize:
    contest: Contest
    is_cup: bool  # or else a wooden spoon


def latest_contests(league: League) -> list[Contest]:
    """Never all of one kind, so that weekly championships do not push out the seasons."""
    most = _IN_HALL - 1
    results, championships = season_results(league, most), decided_championships(league)[:most]
    return _contests(league, results, championships)[:_IN_HALL]


def prizes_of(league: League, player: Player) -> list[Prize]:
    """Newest first."""
    return [
        Prize(contest, is_cup)
        for contest in _contests(league, season_results(league), trophies_of(league, player))
        for is_cup, holders in ((True, contest.champions), (False, contest.wooden_spoons))
        if player.pk in holders
    ]


def _contests(
    league: League, results: Iterable[SeasonResult], championships: Iterable[Championship]
) -> list[Contest]:
    contests = [*map(_season, results), *(_championship(league, each) for each in championships)]
    return sorted(contests, key=lambda contest: contest.day, reverse=True)


def _season(result: SeasonResult) -> Contest:
    return Contest(
        kind="season",
        pk=result.season.pk,
        name=result.season.name,
        day=result.season.end,
        champions=[record.player for record in result.champions],
        wooden_spoons=[record.player for record in result.wooden_spoons],
    )


def _championship(league: League, night: Championship) -> Contest:
    return Contest(
        kind="championship",
        pk=night.pk,
        name=night.name,
        day=league.calendar.day_of(night.started_at),
        champions=[night.champion_id] if night.champion_id else [],
        wooden_spoons=[night.wooden_spoon_id] if night.wooden_spoon_id else [],
    )
