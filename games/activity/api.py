from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.book import queries
from games.book.serializers import ActivitySerializer
from spoofleague.api.base import PAGE_SIZE, LeagueRoute
from spoofleague.api.permissions import Members
from spoofleague.api.schema import CURSOR, list_of


class LeagueActivity(LeagueRoute):
    permission_classes = [Members]
    serializer_class = ActivitySerializer

    @extend_schema(parameters=[CURSOR], responses=list_of(ActivitySerializer))
    def get(self, request: Request) -> Response:
        """List who changed what, newest first."""
        page = queries.activity_page(self.league, request.query_params.get("cursor"), PAGE_SIZE)
        return self.paged(page)
