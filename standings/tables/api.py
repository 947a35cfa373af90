from datetime import date

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from spoofleague.api.base import LeagueRoute
from spoofleague.api.permissions import Members
from standings import queries
from standings.rules.periods import KINDS
from standings.tables.forms import period_asked_for
from standings.tables.serializers import StandingsSerializer


class Standings(LeagueRoute):
    permission_classes = [Members]
    serializer_class = StandingsSerializer

    @extend_schema(
        parameters=[
            OpenApiParameter("period", str, enum=KINDS, default="week"),
            OpenApiParameter("date", date, description="Any league day in it; today if left out."),
        ]
    )
    def get(self, request: Request) -> Response:
        """Read the table for a period."""
        period = period_asked_for(self.league, request.query_params)
        return self.reply(queries.table_for(self.league, period))
