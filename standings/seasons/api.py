from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from spoofleague.api.base import LeagueView, parse
from spoofleague.api.schema import CURSOR, list_of
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of
from spoofleague.leagues.serializers import NamedPlayerSerializer, named
from standings.seasons.changing import add_season, change_season, remove_season
from standings.seasons.models import Season
from standings.seasons.queries import STAGES, find_season, seasons_page, story_of_season
from standings.tables.serializers import StandingsSerializer, present_table


class SeasonSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField()
    start = serializers.DateField()
    end = serializers.DateField(help_text="The last day, included.")
    stage = serializers.ChoiceField(STAGES, read_only=True)
    champions = NamedPlayerSerializer(
        many=True, read_only=True, help_text="Empty until it is over. Equal records share."
    )
    wooden_spoons = NamedPlayerSerializer(many=True, read_only=True, help_text="Likewise.")
    standings = StandingsSerializer(read_only=True)


def present_season(league: League, season: Season) -> dict[str, Any]:
    story, roster = story_of_season(league, season), roster_of(league)
    return {
        "id": season.pk,
        "name": season.name,
        "start": season.start,
        "end": season.end,
        "stage": story.stage,
        "champions": [named(roster[record.player]) for record in story.best if story.over],
        "wooden_spoons": [named(roster[record.player]) for record in story.worst if story.over],
        "standings": present_table(story.table, roster),
    }


class Seasons(LeagueView):
    owner_methods = ("POST",)

    @extend_schema(parameters=[CURSOR], responses=list_of(SeasonSerializer))
    def get(self, request: Request) -> Response:
        """List the seasons, the latest to start first."""
        page = seasons_page(self.league, request.query_params.get("cursor"))
        return self.paged(page, lambda season: present_season(self.league, season))

    @extend_schema(request=SeasonSerializer, responses={201: SeasonSerializer})
    def post(self, request: Request) -> Response:
        """Add a season."""
        season = add_season(self.league, **parse(SeasonSerializer, request.data), by=self.member)
        return Response(present_season(self.league, season), status=201)


class OneSeason(LeagueView):
    owner_methods = ("PATCH", "DELETE")

    @extend_schema(responses=SeasonSerializer)
    def get(self, request: Request, season_id: int) -> Response:
        """Read a season, with its table and honours."""
        return Response(present_season(self.league, find_season(self.league, season_id)))

    @extend_schema(request=SeasonSerializer, responses=SeasonSerializer)
    def patch(self, request: Request, season_id: int) -> Response:
        """Change a season's name or days."""
        changes = parse(SeasonSerializer, request.data, partial=True)
        season = change_season(self.league, season_id, changes, self.member)
        return Response(present_season(self.league, season))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, season_id: int) -> Response:
        """Remove a season. Its games stand."""
        remove_season(self.league, season_id, self.member)
        return Response(status=204)
