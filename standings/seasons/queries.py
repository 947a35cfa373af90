"""Reading seasons. Nothing about a result is stored, so each follows the games."""

from enum import StrEnum

from django.shortcuts import get_object_or_404

from spoofleague.leagues.models import League
from spoofleague.web.paging import Page, page_of
from standings.leaderboard.queries import table_for
from standings.rules import honours
from standings.rules.periods import Period
from standings.seasons.models import Season


class Stage(StrEnum):
    UPCOMING = "upcoming"
    RUNNING = "running"
    OVER = "over"


class SeasonStandings:
    def __init__(self, league: League, season: Season) -> None:
        self.season, self._today = season, league.today
        self.table = table_for(league, Period("season", season.start, season.end))
        # Until the season is over, these are who would take its honours if it ended now.
        self.best = honours.champions(self.table.rows)
        self.worst = honours.wooden_spoons(self.table.rows, self.table.rule)
        self.days_left = (season.end - self._today).days + 1  # today included
        self.over = self.days_left < 1

    @property
    def stage(self) -> Stage:
        if self._today < self.season.start:
            return Stage.UPCOMING
        return Stage.OVER if self.over else Stage.RUNNING


def find_season(league: League, season_id: int) -> Season:
    return get_object_or_404(league.seasons, pk=season_id)


def seasons_page(league: League, cursor: str | None) -> Page[Season]:
    return page_of([league.seasons.all()], "start", cursor, size=10)
