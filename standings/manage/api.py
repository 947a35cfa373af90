"""The league itself: its settings, and deleting it."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from spoofleague.api.base import LeagueRoute, parse, present
from spoofleague.api.permissions import MembersReadOwnersWrite
from spoofleague.leagues.serializers import LeagueSerializer, NamedPlayerSerializer
from spoofleague.web.heavy import heavy_work
from standings.manage.deletion import delete_league
from standings.manage.league_settings import (
    heavy_if_recounted,
    preview_settings,
    update_league,
    with_settings,
)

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
        if changes.get("tab_starts_on") == self.league.tab_starts_on:
            changes.pop("tab_starts_on", None)  # read and sent back, and not asked for
        with heavy_if_recounted(self.league, changes):
            if self.dry_run:
                moves = preview_settings(self.league, changes)
                reply = self.present(with_settings(self.league, changes)) | {"crowns_moved": moves}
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
