from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.players.api import PlayerSerializer, present_player
from games.players.services import find_player
from spoofleague.api.base import LeagueRoute, parse
from spoofleague.web.heavy import heavy_work
from standings.manage.api import DRY_RUN, CrownMoveSerializer
from standings.manage.merge.services import merge_players, preview_merge


class MergeSerializer(serializers.Serializer[Any]):
    into = serializers.IntegerField()


class MergedSerializer(PlayerSerializer):
    games_moved = serializers.IntegerField()
    crowns_moved = CrownMoveSerializer(many=True, required=False, help_text="With dry_run.")


class Merge(LeagueRoute):
    serializer_class = MergedSerializer

    @extend_schema(parameters=[DRY_RUN], request=MergeSerializer)
    def post(self, request: Request, player_id: int) -> Response:
        """Merge this player into another. 409, naming the games, if they ever met."""
        find_player(self.league, player_id)
        into = parse(MergeSerializer, request.data)["into"]
        with heavy_work(self.league.pk):
            if self.dry_run:
                preview = preview_merge(self.league, player_id, into)
                return self.reply(present_player(preview.into, request) | vars(preview))
            moved = merge_players(self.league, player_id, into, self.member)
        player = find_player(self.league, into)
        return self.reply(present_player(player, request) | {"games_moved": moved})
