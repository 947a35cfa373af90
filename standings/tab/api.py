from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.book.api import GameRoute
from games.book.debts import stamp_of
from games.book.queries import with_rounds
from games.book.serializers import GameSerializer, MoneyField
from spoofleague.api.base import PAGE_SIZE, LeagueRoute
from spoofleague.api.permissions import Members
from spoofleague.api.schema import CURSOR
from spoofleague.leagues.serializers import NamedPlayerSerializer
from standings.tab.forms import as_of_in
from standings.tab.queries import balances_of, owed_page
from standings.tab.services import clear_tab, mark_forfeit

_AS_OF = OpenApiParameter(
    "as_of",
    int,
    description="From `GET tab/`. With it, a debt that has changed since gives 409, and nothing "
    "is marked.",
)


class BalanceSerializer(serializers.Serializer[Any]):
    player = NamedPlayerSerializer()
    balance = MoneyField(18, 2, source="cents", help_text="Owed to them; below zero, owed by them.")


class TabSerializer(serializers.Serializer[Any]):
    keeps_tab = serializers.BooleanField(help_text="While it is false, both lists are empty.")
    balances = BalanceSerializer(many=True, help_text="Of the whole tab. They sum to zero.")
    results = GameSerializer(many=True)
    next = serializers.CharField(allow_null=True)
    as_of = serializers.IntegerField(
        required=False,
        help_text="Send it back as `?as_of=`, to mark only the debts that you saw. "
        "Left out while the tab is off.",
    )


class ClearedSerializer(serializers.Serializer[Any]):
    cleared = serializers.IntegerField(help_text="How many debts were marked paid.")


class Tab(LeagueRoute):
    permission_classes = [Members]
    serializer_class = TabSerializer

    @extend_schema(parameters=[CURSOR])
    def get(self, request: Request) -> Response:
        """Read the tab. It has the balances, and the games still owed, newest first."""
        if not self.league.keeps_tab:
            return self.reply({"keeps_tab": False, "balances": [], "results": [], "next": None})
        page = with_rounds(owed_page(self.league, request.query_params.get("cursor"), PAGE_SIZE))
        owed = {
            "results": page.rows,
            "next": self.link_to_next(page),
            "as_of": stamp_of(self.league),
        }
        return self.reply({"keeps_tab": True, "balances": balances_of(self.league), **owed})


class Paid(GameRoute):
    @extend_schema(request=None, parameters=[_AS_OF])
    def post(self, request: Request, game_id: UUID) -> Response:
        """Tick off a game's forfeit. 409 if the game can owe nothing, or the tab is off."""
        as_of = as_of_in(request.query_params)
        return self.reply(mark_forfeit(self.league, game_id, self.member, paid=True, as_of=as_of))

    @extend_schema(responses={200: GameSerializer}, parameters=[_AS_OF])
    def delete(self, request: Request, game_id: UUID) -> Response:
        """Put a game's forfeit back on the tab."""
        as_of = as_of_in(request.query_params)
        return self.reply(mark_forfeit(self.league, game_id, self.member, paid=False, as_of=as_of))


class Clear(LeagueRoute):
    serializer_class = ClearedSerializer

    @extend_schema(request=None, parameters=[_AS_OF])
    def post(self, request: Request) -> Response:
        """Tick off everything, to start clean."""
        as_of = as_of_in(request.query_params)
        return self.reply({"cleared": clear_tab(self.league, self.member, as_of)})
