from datetime import date

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from spoofleague.api.base import PAGE_SIZE, LeagueRoute, parse
from spoofleague.api.permissions import Members, MembersReadOwnersWrite
from spoofleague.api.schema import CURSOR, list_of
from standings import queries
from standings.crowns import serializers
from standings.crowns.overriding import name_king, withdraw_king


class Throne(LeagueRoute):
    permission_classes = [Members]
    serializer_class = serializers.ThroneSerializer

    def get(self, request: Request) -> Response:
        """Read who is king, and who would be if the week ended now."""
        throne = queries.throne_of(self.league)
        return self.reply({**vars(throne), "next_coronation": self.league.next_coronation})


class Crowns(LeagueRoute):
    permission_classes = [Members]
    serializer_class = serializers.CrownSerializer

    @extend_schema(parameters=[CURSOR], responses=list_of(serializers.CrownSerializer))
    def get(self, request: Request) -> Response:
        """List the crowned weeks, newest first."""
        page = queries.crowns_page(self.league, request.query_params.get("cursor"), PAGE_SIZE)
        return self.paged(page, lambda week: self.present(queries.crown_of(self.league, week)))


@extend_schema(
    parameters=[OpenApiParameter("day", date, "path", description="Any day of the week.")]
)
class OneWeek(LeagueRoute):
    permission_classes = [MembersReadOwnersWrite]
    serializer_class = serializers.WeekSerializer

    def get(self, request: Request, day: date) -> Response:
        """Read a week's crown, and each time that it moved."""
        return self.reply(queries.story_of_week(self.league, day))

    @extend_schema(request=serializers.NamedKingSerializer)
    def put(self, request: Request, day: date) -> Response:
        """Name a week's king."""
        choice = parse(serializers.NamedKingSerializer, request.data)
        name_king(self.league, day, choice["player"], choice["reason"], self.member)
        return self.get(request, day)

    def delete(self, request: Request, day: date) -> Response:
        """Withdraw a named king, so that the games decide."""
        withdraw_king(self.league, day, self.member)
        return Response(status=204)
