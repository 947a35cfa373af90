from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.championships import services
from games.championships.draw import MOST_ENTRANTS, USUAL_TABLE_SIZE
from games.championships.models import Championship
from games.championships.queries import championships_page, find_championship
from spoofleague.api.base import LeagueRoute, flag, parse, present
from spoofleague.api.fields import ShortList
from spoofleague.api.permissions import Members, MembersReadOwnersWrite
from spoofleague.api.schema import CURSOR, list_of


def _ids(help_text: str | None = None, **options: Any) -> ShortList:
    return ShortList(serializers.IntegerField(), MOST_ENTRANTS, help_text=help_text, **options)


class ChampionshipTableSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="Counted from 1 in a championship, and never reused.")
    players = _ids()
    order = _ids("Best first. Null until it is played, or if it needs no game.", allow_null=True)


class ChampionshipRoundSerializer(serializers.Serializer[Any]):
    through = serializers.IntegerField(help_text="From each table. 1 in the final.")
    tables = ChampionshipTableSerializer(many=True)


class ChampionshipSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField()
    table_size = serializers.IntegerField(default=USUAL_TABLE_SIZE, help_text="From 4 to 8.")
    entrants = _ids("From 4 to 120 players' ids. One who withdraws moves to `withdrawn`.")
    withdrawn = _ids(read_only=True)
    rounds = ChampionshipRoundSerializer(many=True, read_only=True)
    spoon_table = ChampionshipTableSerializer(read_only=True, allow_null=True)
    champion = serializers.IntegerField(read_only=True, allow_null=True)
    wooden_spoon = serializers.IntegerField(read_only=True, allow_null=True)


class TableResultSerializer(serializers.Serializer[Any]):
    order = _ids("Every player at the table: first out first, or in the final the winner first.")
    replaces = _ids(
        "The table's `order` as you last saw it, null included. If it has become a third one "
        "since, the reply is 409. Left out, your result replaces any other.",
        required=False,
        allow_null=True,
    )


class EntrantSerializer(serializers.Serializer[Any]):
    player = serializers.IntegerField()
    table = serializers.IntegerField(
        help_text="The `id` of a table of this round that has no result. Left out, they join the "
        "one that they withdrew from, or else a smallest.",
        required=False,
        allow_null=True,
    )


_AND_LATER = OpenApiParameter(
    "and_later", bool, description="Take back later tables even if they have results. For owners."
)


class _ChampionshipRoute(LeagueRoute):
    permission_classes: Any = [MembersReadOwnersWrite]
    serializer_class = ChampionshipSerializer

    def present(self, thing: Championship) -> dict[str, Any]:
        draw = thing.read_draw()
        fields = {"id": thing.pk, "name": thing.name, "entrants": draw.entrants}
        honours = {"champion": draw.champion, "wooden_spoon": draw.wooden_spoon}
        return super().present(thing.draw | fields | honours)


class Championships(_ChampionshipRoute):
    @extend_schema(parameters=[CURSOR], responses=list_of(ChampionshipSerializer))
    def get(self, request: Request) -> Response:
        """List the championships, the latest first."""
        return self.paged(championships_page(self.league, request.query_params.get("cursor")))

    @extend_schema(responses={201: ChampionshipSerializer})
    def post(self, request: Request) -> Response:
        """Start a championship, and draw its first round."""
        asked = parse(ChampionshipSerializer, request.data)
        return self.reply(services.start_championship(self.league, **asked, by=self.member), 201)


class OneChampionship(_ChampionshipRoute):
    def get(self, request: Request, championship_id: int) -> Response:
        """Read a championship."""
        return self.reply(find_championship(self.league, championship_id))

    def delete(self, request: Request, championship_id: int) -> Response:
        """Delete a championship, with its results."""
        services.delete_championship(self.league, championship_id, self.member)
        return Response(status=204)


class TableResult(_ChampionshipRoute):
    permission_classes = [Members]

    def as_read(self) -> dict[str, Any]:
        draw = find_championship(self.league, self.kwargs["championship_id"]).read_draw()
        table = draw.table(self.kwargs["table_id"])
        return present(ChampionshipTableSerializer, table) if table else {}

    @extend_schema(request=TableResultSerializer)
    def put(self, request: Request, championship_id: int, table_id: int) -> Response:
        """Enter or correct a table's result.

        The last result of a round draws the next. Sending a result again changes nothing. A
        correction that would change the players of a table that has been played gives 409, and
        so does a table that was taken back.
        """
        find_championship(self.league, championship_id)
        result = parse(TableResultSerializer, request.data)
        if "replaces" in result:
            result["replaces"] = result["replaces"] or []
        return self.reply(
            services.enter_result(self.league, championship_id, table_id, by=self.member, **result)
        )

    @extend_schema(parameters=[_AND_LATER], responses={200: ChampionshipSerializer})
    def delete(self, request: Request, championship_id: int, table_id: int) -> Response:
        """Clear a table's result.

        Every table that was drawn from its round is taken back. If any of those has a result the
        reply is 409, and names them. Clearing a table that has no result changes nothing.
        """
        and_later = flag(request.query_params, "and_later")
        return self.reply(
            services.clear_result(self.league, championship_id, table_id, self.member, and_later)
        )


class Entrants(_ChampionshipRoute):
    permission_classes = [Members]

    @extend_schema(request=EntrantSerializer, responses={201: ChampionshipSerializer})
    def post(self, request: Request, championship_id: int) -> Response:
        """Enter a late arrival, or somebody who withdrew and is back.

        An owner can enter anybody, and a member themselves. It gives 409 for a late arrival after
        the first round, and for one who withdrew once the next round is drawn or the final played.
        """
        find_championship(self.league, championship_id)
        asked = parse(EntrantSerializer, request.data)
        entered = services.add_entrant(
            self.league, championship_id, asked["player"], self.member, asked.get("table")
        )
        return self.reply(entered, 201)


class OneEntrant(_ChampionshipRoute):
    permission_classes = [Members]

    def delete(self, request: Request, championship_id: int, player_id: int) -> Response:
        """Withdraw an entrant.

        An owner can withdraw anybody, and a member themselves.
        """
        services.withdraw_entrant(self.league, championship_id, player_id, self.member)
        return Response(status=204)
