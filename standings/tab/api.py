from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.games import GameView
from games.api.serializers import GameSerializer, present_game
from games.describing import amount_of
from spoofleague.api.base import PAGE_SIZE, LeagueView
from spoofleague.api.schema import CURSOR
from spoofleague.leagues.roster import roster_of
from spoofleague.leagues.serializers import NamedPlayerSerializer, named
from standings.tab.paying import clear_tab, mark_forfeit
from standings.tab.queries import balances_of, owed_page


class BalanceSerializer(serializers.Serializer[Any]):
    player = NamedPlayerSerializer()
    balance = serializers.DecimalField(18, 2, help_text="Owed to them; below zero, owed by them.")


class TabSerializer(serializers.Serializer[Any]):
    keeps_tab = serializers.BooleanField(help_text="While it is false, both lists are empty.")
    balances = BalanceSerializer(many=True, help_text="Of the whole tab. They sum to zero.")
    results = GameSerializer(many=True)
    next = serializers.CharField(allow_null=True)


class ClearedSerializer(serializers.Serializer[Any]):
    cleared = serializers.IntegerField(help_text="How many forfeits were ticked off.")


class Tab(LeagueView):
    @extend_schema(parameters=[CURSOR], responses=TabSerializer)
    def get(self, request: Request) -> Response:
        """List the games whose forfeit is still owed, newest first, with the balances."""
        if not self.league.keeps_tab:
            return Response({"keeps_tab": False, "balances": [], "results": [], "next": None})
        page = owed_page(self.league, request.query_params.get("cursor"), PAGE_SIZE)
        owed = self.paged(page, lambda game: present_game(game, roster_of(self.league)))
        balances = [
            {"player": named(balance.player), "balance": str(amount_of(balance.cents))}
            for balance in balances_of(self.league)
        ]
        return Response({"keeps_tab": True, "balances": balances, **owed.data})


class Paid(GameView):
    @extend_schema(request=None, responses=GameSerializer)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Tick off a game's forfeit. 409 if the game can owe nothing, or the tab is off."""
        return self.reply(mark_forfeit(self.league, game_id, self.member, paid=True))

    @extend_schema(responses={200: GameSerializer})
    def delete(self, request: Request, game_id: UUID) -> Response:
        """Put a game's forfeit back on the tab."""
        return self.reply(mark_forfeit(self.league, game_id, self.member, paid=False))


class Clear(LeagueView):
    owner_methods = ("POST",)

    @extend_schema(request=None, responses=ClearedSerializer)
    def post(self, request: Request) -> Response:
        """Tick off everything, to start clean. For owners."""
        return Response({"cleared": clear_tab(self.league, self.member)})
