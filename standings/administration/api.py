from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.players import PlayerSerializer, present_player
from games.players import find_player
from spoofleague.api.base import LeagueRoute, flag, parse, present
from spoofleague.api.permissions import MembersReadOwnersWrite
from spoofleague.heavy import heavy_work
from spoofleague.leagues.serializers import LeagueSerializer, NamedPlayerSerializer
from standings.administration.deleting import delete_league
from standings.administration.forgetting import forget_player
from standings.administration.league_settings import turn_to_change, update_league
from standings.administration.merging import merge_players
from standings.administration.previews import preview_merge, preview_settings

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
        with turn_to_change(self.league, changes):
            if flag(request.query_params, "dry_run"):
                preview = preview_settings(self.league, changes)
                reply = self.present(preview.outcome) | {"crowns_moved": preview.moves}
                return Response(present(ChangedLeagueSerializer, reply))
            update_league(self.league, changes, self.member)
        return self.reply(self.league)

    @extend_schema(
        parameters=[OpenApiParameter("name", str, required=True, description="The league's name.")]
    )
    def delete(self, request: Request) -> Response:
        """Delete the league and all its games, for good."""
        with heavy_work(self.league.pk):
            delete_league(self.league, request.query_params.get("name", ""))
        return Response(status=204)


class Merge(LeagueRoute):
    serializer_class = MergedSerializer

    @extend_schema(parameters=[DRY_RUN], request=MergeSerializer)
    def post(self, request: Request, player_id: int) -> Response:
        """Merge this player into another. 409, naming the games, if they ever met."""
        find_player(self.league, player_id)
        into = parse(MergeSerializer, request.data)["into"]
        with heavy_work(self.league.pk):
            if flag(request.query_params, "dry_run"):
                preview = preview_merge(self.league, player_id, into)
                player, moved = preview.outcome
                report = {"games_moved": moved, "crowns_moved": preview.moves}
            else:
                report = {"games_moved": merge_players(self.league, player_id, into, self.member)}
                player = find_player(self.league, into)
        return self.reply(present_player(player, self.member) | report)


class Forget(LeagueRoute):
    serializer_class = PlayerSerializer

    @extend_schema(request=None)
    def post(self, request: Request, player_id: int) -> Response:
        """Anonymise a player everywhere, for good. Their games and crowns stand."""
        with heavy_work(self.league.pk):
            return self.reply(forget_player(self.league, player_id, self.member))
