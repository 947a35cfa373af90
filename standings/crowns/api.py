from datetime import date
from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from spoofleague.api.base import PAGE_SIZE, LeagueRoute, parse
from spoofleague.api.permissions import Members, MembersReadOwnersWrite
from spoofleague.api.schema import CURSOR, list_of
from spoofleague.leagues.serializers import LocalTimeField, NamedPlayerSerializer
from standings.crowns.overrides import name_king, withdraw_king
from standings.crowns.queries import crowns_page, story_of_week, throne_of
from standings.models import Decision


class CrownSerializer(serializers.Serializer[Any]):
    week = serializers.DateField(help_text="The week's first day.")
    player = NamedPlayerSerializer()
    reason = serializers.CharField()
    regnal_number = serializers.IntegerField(
        allow_null=True, help_text="3 in their third crowned week. It is null for the heir."
    )


class ThroneSerializer(serializers.Serializer[Any]):
    king = CrownSerializer(allow_null=True)
    heir = CrownSerializer(allow_null=True)
    level = NamedPlayerSerializer(
        many=True,
        help_text="Those who are level for the crown, the heir first. Empty if the heir is alone.",
    )
    next_coronation = LocalTimeField()


class DecisionSerializer(serializers.Serializer[Decision]):
    at = LocalTimeField()
    player = NamedPlayerSerializer(source="king_id", allow_null=True)
    reason = serializers.SerializerMethodField()
    cause = serializers.CharField(source="why")
    game = serializers.UUIDField(source="game.uuid", allow_null=True)

    def get_reason(self, decision: Decision) -> str:
        return decision.reason(self.context["roster"].past_names)


class WeekSerializer(serializers.Serializer[Any]):
    week = serializers.DateField(source="period.start")
    finished = serializers.BooleanField()
    crown = CrownSerializer(allow_null=True, help_text="In the running week, the heir's.")
    named = serializers.BooleanField()
    history = DecisionSerializer(source="decisions", many=True)


class NamedKingSerializer(serializers.Serializer[Any]):
    player = serializers.IntegerField()
    reason = serializers.CharField()


class Throne(LeagueRoute):
    permission_classes = [Members]
    serializer_class = ThroneSerializer

    def get(self, request: Request) -> Response:
        """Read who is king, and who is the heir.

        The `king` had the worst record of the last finished week with games, and is null until
        there is one. The `heir` would be crowned if the week ended now, and is null until somebody
        plays this week.
        """
        throne = throne_of(self.league)
        return self.reply({**vars(throne), "next_coronation": self.league.next_coronation})


class Crowns(LeagueRoute):
    permission_classes = [Members]
    serializer_class = CrownSerializer

    @extend_schema(parameters=[CURSOR], responses=list_of(CrownSerializer))
    def get(self, request: Request) -> Response:
        """List the crowned weeks, newest first."""
        page = crowns_page(self.league, request.query_params.get("cursor"), PAGE_SIZE)
        return self.paged(page)


@extend_schema(parameters=[OpenApiParameter("day", date, "path")])
class OneWeek(LeagueRoute):
    permission_classes = [MembersReadOwnersWrite]
    serializer_class = WeekSerializer

    def get(self, request: Request, day: date) -> Response:
        """Read a week's crown, and each time that it moved."""
        return self.reply(story_of_week(self.league, day))

    @extend_schema(request=NamedKingSerializer)
    def put(self, request: Request, day: date) -> Response:
        """Name a week's king."""
        choice = parse(NamedKingSerializer, request.data)
        name_king(self.league, day, choice["player"], choice["reason"], self.member)
        return self.get(request, day)

    def delete(self, request: Request, day: date) -> Response:
        """Withdraw a named king, so that the games decide."""
        withdraw_king(self.league, day, self.member)
        return Response(status=204)
