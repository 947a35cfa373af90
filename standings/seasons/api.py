from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from spoofleague.api.base import LeagueRoute, parse
from spoofleague.api.permissions import MembersReadOwnersWrite
from spoofleague.api.schema import CURSOR, list_of
from spoofleague.leagues.serializers import NamedPlayerSerializer
from standings.leaderboard.api import StandingsSerializer
from standings.seasons.models import Season
from standings.seasons.queries import SeasonStandings, Stage, find_season, seasons_page
from standings.seasons.services import add_season, change_season, remove_season


class SeasonSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField()
    start = serializers.DateField()
    end = serializers.DateField(help_text="The last day, included.")
    stage = serializers.ChoiceField([stage.value for stage in Stage], read_only=True)
    champions = NamedPlayerSerializer(
        many=True, read_only=True, help_text="Empty until it is over. Equal records share."
    )
    wooden_spoons = NamedPlayerSerializer(many=True, read_only=True, help_text="Likewise.")
    standings = StandingsSerializer(source="table", read_only=True)


class _SeasonRoute(LeagueRoute):
    permission_classes = [MembersReadOwnersWrite]
    serializer_class = SeasonSerializer

    def present(self, thing: Season) -> dict[str, Any]:
        now = SeasonStandings(self.league, thing)
        honours = {
            "champions": [record.player for record in now.best if now.over],
            "wooden_spoons": [record.player for record in now.worst if now.over],
        }
        return super().present(vars(thing) | honours | {"stage": now.stage, "table": now.table})


class Seasons(_SeasonRoute):
    @extend_schema(parameters=[CURSOR], responses=list_of(SeasonSerializer))
    def get(self, request: Request) -> Response:
        """List the seasons, the latest to start first."""
        return self.paged(seasons_page(self.league, request.query_params.get("cursor")))

    @extend_schema(responses={201: SeasonSerializer})
    def post(self, request: Request) -> Response:
        """Add a season."""
        season = add_season(self.league, **parse(SeasonSerializer, request.data), by=self.member)
        return self.reply(season, 201)


class OneSeason(_SeasonRoute):
    def get(self, request: Request, season_id: int) -> Response:
        """Read a season, with its table and honours."""
        return self.reply(find_season(self.league, season_id))

    def patch(self, request: Request, season_id: int) -> Response:
        """Change a season's name or days."""
        changes = parse(SeasonSerializer, request.data, partial=True)
        return self.reply(change_season(self.league, season_id, changes, self.member))

    def delete(self, request: Request, season_id: int) -> Response:
        """Remove a season. Its games stand."""
        remove_season(self.league, season_id, self.member)
        return Response(status=204)
