from datetime import date

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from spoofleague.api.base import LeagueView
from spoofleague.leagues.roster import roster_of
from standings import queries
from standings.rules.periods import KINDS
from standings.tables import serializers
from standings.tables.forms import period_asked_for


class Standings(LeagueView):
    @extend_schema(
        parameters=[
            OpenApiParameter("period", str, enum=KINDS, default="week"),
            OpenApiParameter("date", date, description="Any league day in it; today if left out."),
        ],
        responses=serializers.StandingsSerializer,
    )
    def get(self, request: Request) -> Response:
        """Read the table for a period."""
        table = queries.table_for(self.league, period_asked_for(self.league, request.query_params))
        return Response(serializers.present_table(table, roster_of(self.league)))
