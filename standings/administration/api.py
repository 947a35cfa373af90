from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.serializers import PlayerSerializer, present_player
from games.players import find_player, merge_players
from spoofleague.api.base import LeagueView, flag, parse
from spoofleague.leagues.models import League
from spoofleague.leagues.serializers import LeagueSerializer
from standings.administration.deleting import delete_league
from standings.administration.forgetting import forget_player
from standings.administration.league_settings import update_league
from standings.administration.previews import preview
from standings.tables import serializers

DRY_RUN = OpenApiParameter(
    "dry_run", bool, description="Save nothing, and list the crowns that would move."
)


class Settings(LeagueView):
    owner_methods = ("PATCH", "DELETE")

    @extend_schema(responses=LeagueSerializer)
    def get(self, request: Request) -> Response:
        """Read the league's settings."""
        return Response(LeagueSerializer(self.league).data)

    @extend_schema(
        parameters=[DRY_RUN],
        request=LeagueSerializer,
        responses=serializers.ChangedLeagueSerializer,
    )
    def patch(self, request: Request) -> Response:
        """Change the league's settings. A new time zone or week start cuts all weeks again."""
        changes = parse(LeagueSerializer, request.data, partial=True)

        def change(league: League) -> dict[str, Any]:
            update_league(league, changes, self.member)
            return dict(LeagueSerializer(league).data)

        return _apply_or_preview(request, self.league, change)

    @extend_schema(
        parameters=[OpenApiParameter("name", str, required=True, description="The league's name.")],
        responses={204: None},
    )
    def delete(self, request: Request) -> Response:
        """Delete the league and all its games, for good."""
        delete_league(self.league, request.query_params.get("name", ""))
        return Response(status=204)


class Merge(LeagueView):
    owner_methods = ("POST",)

    @extend_schema(
        parameters=[DRY_RUN],
        request=serializers.MergeSerializer,
        responses=serializers.MergedSerializer,
    )
    def post(self, request: Request, player_id: int) -> Response:
        """Merge this player into another. 409, naming the games, if they ever met."""
        find_player(self.league, player_id)
        into = parse(serializers.MergeSerializer, request.data)["into"]

        def change(league: League) -> dict[str, Any]:
            moved = merge_players(league, player_id, into, self.member)
            return {**present_player(find_player(league, into), self.member), "games_moved": moved}

        return _apply_or_preview(request, self.league, change)


def _apply_or_preview(request: Request, league: League, change: Any) -> Response:
    if not flag(request.query_params, "dry_run"):
        return Response(change(league))
    trial = preview(league, change)
    return Response({**trial.outcome, "crowns_moved": serializers.present_moves(trial.moves)})


class Forget(LeagueView):
    owner_methods = ("POST",)

    @extend_schema(request=None, responses=PlayerSerializer)
    def post(self, request: Request, player_id: int) -> Response:
        """Anonymise a player everywhere, for good. Their games and crowns stand."""
        return Response(
            present_player(forget_player(self.league, player_id, self.member), self.member)
        )
