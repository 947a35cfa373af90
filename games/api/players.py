from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.players import GRADES, find_player, update_player
from spoofleague.api.base import LeagueRoute, parse, present
from spoofleague.api.permissions import Members
from spoofleague.api.schema import list_of
from spoofleague.leagues.models import Member, Player
from spoofleague.leagues.roster import add_players, roster_of


class PlayerSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField()
    archived = serializers.BooleanField(required=False)
    grade = serializers.IntegerField(
        required=False, allow_null=True, min_value=GRADES[0], max_value=GRADES[1]
    )
    born = serializers.DateField(
        required=False,
        allow_null=True,
        help_text="Seen by owners, and by a player who gave their own.",
    )


def present_player(player: Player, viewer: Member) -> dict[str, Any]:
    hidden = {} if viewer.sees_birthday_of(player) else {"born": None}
    return present(PlayerSerializer, player) | hidden


class _PlayerRoute(LeagueRoute):
    permission_classes = [Members]
    serializer_class = PlayerSerializer

    def present(self, thing: Player) -> dict[str, Any]:
        return present_player(thing, self.member)


class Players(_PlayerRoute):
    @extend_schema(responses=list_of(PlayerSerializer))
    def get(self, request: Request) -> Response:
        """List the players. They come in the order in which they were added."""
        return self.listed(roster_of(self.league).players)

    @extend_schema(responses={201: PlayerSerializer})
    def post(self, request: Request) -> Response:
        """Add a player. Only an owner may give more than the name."""
        details = parse(PlayerSerializer, request.data)
        with transaction.atomic():
            [player] = add_players(self.league, [details.pop("name")])
            if any(value != getattr(player, field) for field, value in details.items()):
                player = update_player(self.league, player.pk, details, self.member)
        return self.reply(player, 201)


class OnePlayer(_PlayerRoute):
    def get(self, request: Request, player_id: int) -> Response:
        """Read a player."""
        return self.reply(find_player(self.league, player_id))

    def patch(self, request: Request, player_id: int) -> Response:
        """Change a player. For owners, and for the member who claimed that name."""
        changes = parse(PlayerSerializer, request.data, partial=True)
        return self.reply(update_player(self.league, player_id, changes, self.member))
