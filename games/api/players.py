from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.serializers import PlayerSerializer, present_player
from games.players import find_player, update_player
from spoofleague.api.base import LeagueView, parse
from spoofleague.api.schema import list_of
from spoofleague.leagues.roster import add_players, roster_of


class Players(LeagueView):
    @extend_schema(responses=list_of(PlayerSerializer))
    def get(self, request: Request) -> Response:
        """List the players, in the order in which they were added."""
        players = [present_player(p, self.member) for p in roster_of(self.league).players]
        return Response({"results": players, "next": None})

    @extend_schema(request=PlayerSerializer, responses={201: PlayerSerializer})
    def post(self, request: Request) -> Response:
        """Add a player. Only an owner may give more than the name."""
        details = parse(PlayerSerializer, request.data)
        with transaction.atomic():
            [player] = add_players(self.league, [details.pop("name")])
            if any(value != getattr(player, field) for field, value in details.items()):
                player = update_player(self.league, player.pk, details, self.member)
        return Response(present_player(player, self.member), status=201)


class OnePlayer(LeagueView):
    @extend_schema(responses=PlayerSerializer)
    def get(self, request: Request, player_id: int) -> Response:
        """Read a player."""
        return Response(present_player(find_player(self.league, player_id), self.member))

    @extend_schema(request=PlayerSerializer, responses=PlayerSerializer)
    def patch(self, request: Request, player_id: int) -> Response:
        """Change a player. For owners, and for the member who claimed that name."""
        changes = parse(PlayerSerializer, request.data, partial=True)
        player = update_player(self.league, player_id, changes, self.member)
        return Response(present_player(player, self.member))
