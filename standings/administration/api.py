from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.serializers import PlayerSerializer, present_player
from games.players import find_player, merge_players
from spoofleague.api.base import LeagueRoute, flag, parse, present
from spoofleague.api.permissions import MembersReadOwnersWrite
from spoofleague.leagues.models import League
from spoofleague.leagues.serializers import LeagueSerializer, NamedPlayerSerializer
from standings.administration.deleting import delete_league
from standings.administration.forgetting import forget_player
from standings.administration.league_settings import update_league
from standings.administration.previews import preview

DRY_RUN = OpenApiParameter(
    "dry_run", bool, description="Save nothing, and list the crowns that would move."
)


class CrownMoveSerializer(serializers.Serializer[Any]):
    week = serializers.DateField()
    before = NamedPlayerSerializer(allow_null=True)
    after = NamedPlayerSerializer(allow_null=True)


class ChangedLeagueSerializer(LeagueSerializer):
    crowns_moved = CrownMoveSerializer(many=True, required=False, help_text="With dry_run.")

    class Meta(LeagueSerializer.Meta):
        fields = [*LeagueSerializer.Meta.fields, "crowns_moved"]


class MergeSerializer(serializers.Serializer[Any]):
    into = serializers.IntegerField()


class MergedSerializer(PlayerSerializer):
    games_moved = serializers.IntegerField()
    crowns_moved = CrownMoveSerializer(many=True, required=False, help_text="With dry_run.")


class Settings(LeagueRoute):
    permission_classes = [MembersReadOwnersWrite]
    serializer_class = LeagueSerializer

    def get(self, request: Request) -> Response:
        """Read the league's settings."""
        return self.reply(self.league)

    @extend_schema(parameters=[DRY_RUN], responses=ChangedLeagueSerializer)
    def patch(self, request: Request) -> Response:
        """Change the league's settings. A new time zone or week start cuts all weeks again."""
        changes = parse(LeagueSerializer, request.data, partial=True)

        def change(league: League) -> dict[str, Any]:
            update_league(league, changes, self.member)
            return self.present(league)

        return Response(present(ChangedLeagueSerializer, _apply_or_preview(self, change)))

    @extend_schema(
        parameters=[OpenApiParameter("name", str, required=True, description="The league's name.")]
    )
    def delete(self, request: Request) -> Response:
        """Delete the league and all its games, for good."""
        delete_league(self.league, request.query_params.get("name", ""))
        return Response(status=204)


class Merge(LeagueRoute):
    serializer_class = MergedSerializer

    @extend_schema(parameters=[DRY_RUN], request=MergeSerializer)
    def post(self, request: Request, player_id: int) -> Response:
        """Merge this player into another. 409, naming the games, if they ever met."""
        find_player(self.league, player_id)
        into = parse(MergeSerializer, request.data)["into"]

        def change(league: League) -> dict[str, Any]:
            moved = merge_players(league, player_id, into, self.member)
            return {**present_player(find_player(league, into), self.member), "games_moved": moved}

        return self.reply(_apply_or_preview(self, change))


def _apply_or_preview(
    route: LeagueRoute, change: Callable[[League], dict[str, Any]]
) -> dict[str, Any]:
    if not flag(route.request.query_params, "dry_run"):
        return change(route.league)
    trial = preview(route.league, change)
    return {**trial.outcome, "crowns_moved": trial.moves}


class Forget(LeagueRoute):
    serializer_class = PlayerSerializer

    @extend_schema(request=None)
    def post(self, request: Request, player_id: int) -> Response:
        """Anonymise a player everywhere, for good. Their games and crowns stand."""
        return self.reply(forget_player(self.league, player_id, self.member))
