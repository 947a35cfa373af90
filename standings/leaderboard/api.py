from datetime import date
from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from spoofleague.api.base import LeagueRoute
from spoofleague.api.permissions import Members
from spoofleague.leagues.models import CrownRule
from spoofleague.leagues.serializers import NamedPlayerSerializer
from standings.leaderboard.forms import period_asked_for
from standings.leaderboard.queries import table_for
from standings.rules.periods import KINDS

_PAR = "The losses that chance alone would give."


class RecordSerializer(serializers.Serializer[Any]):
    played = serializers.IntegerField()
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    win_rate = serializers.FloatField()
    par = serializers.FloatField(help_text=_PAR)
    over_par = serializers.FloatField()


class RowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = NamedPlayerSerializer(source="record.player")
    played = serializers.IntegerField(source="record.played")
    wins = serializers.IntegerField(source="record.wins")
    losses = serializers.IntegerField(source="record.losses")
    win_rate = serializers.FloatField(source="record.win_rate")
    par = serializers.FloatField(source="record.par", help_text=_PAR)
    over_par = serializers.FloatField(source="record.over_par")
    provisional = serializers.BooleanField()
    games_needed = serializers.IntegerField(help_text="To stop being provisional.")


class _GuestRowSerializer(RecordSerializer):
    player = NamedPlayerSerializer()


class PeriodSerializer(serializers.Serializer[Any]):
    start = serializers.DateField(allow_null=True)
    end = serializers.DateField(allow_null=True, help_text="The last day, included.")


class StandingsSerializer(serializers.Serializer[Any]):
    period = PeriodSerializer()
    crown_rule = serializers.ChoiceField(CrownRule.values, source="rule")
    rows = RowSerializer(many=True, help_text="The regulars.")
    guests = _GuestRowSerializer(many=True, help_text="By name. They have no rank.")


class Standings(LeagueRoute):
    permission_classes = [Members]
    serializer_class = StandingsSerializer

    @extend_schema(
        parameters=[
            OpenApiParameter(
                "period", str, enum=KINDS, default="week", description="What the table covers."
            ),
            OpenApiParameter(
                "date", date, description="Any league day in the period; today if left out."
            ),
        ]
    )
    def get(self, request: Request) -> Response:
        """Read the table for a period.

        With no parameters it is this week's. The best record comes first, and equal records share
        a rank. Players with too few games are `provisional`, and come last. All time includes
        each player's `carried` totals.
        """
        period = period_asked_for(self.league, request.query_params)
        return self.reply(table_for(self.league, period))
