"""Reading seasons. Nothing about a result is stored, so each follows the games."""

from dataclasses import dataclass

from django.shortcuts import get_object_or_404

from spoofleague.leagues.models import League
from spoofleague.web.paging import Page, page_of
from standings.leaderboard.queries import Table, table_for
from standings.rules import honours
from standings.rules.periods import Period
from standings.rules.ranking import Record
from standings.seasons.models import Season

UPCOMING, RUNNING, OVER = STAGES = ("upcoming", "running", "over")


@dataclass(frozen=True)
class SeasonStory:
    season: Season
    stage: str
    days_left: int  # today included
    table: Table
    # Until the season is over, these are who would take its honours if it ended now.
    best: list[Record]
    worst: list[Record]

    @property
    def over(self) -> bool:
        return self.stage == OVER


def period_of(season: Season) -> Period:
    return Period("season", season.start, season.end)


def find_season(league: League, season_id: int) -> Season:
    return get_object_or_404(league.seasons, pk=season_id)


def seasons_page(league: League, cursor: str | None, size: int = 10) -> Page[Season]:
    return page_of([league.seasons.all()], "start", cursor, size)


def story_of_season(league: League, season: Season) -> SeasonStory:
    today, table = league.today, table_for(league, period_of(season))
    stage = UPCOMING if today < season.start else OVER if today > season.end else RUNNING
    best, worst = honours.champions(table.rows), honours.wooden_spoons(table.rows, table.rule)
    return SeasonStory(season, stage, max(0, (season.end - today).days + 1), table, best, worst)
