from typing import Any

from rest_framework import serializers

from spoofleague.leagues.serializers import LocalTimeField, NamedPlayerSerializer
from standings.models import Decision


class CrownSerializer(serializers.Serializer[Any]):
    week = serializers.DateField(help_text="The week's first day.")
    player = NamedPlayerSerializer()
    reason = serializers.CharField()


class ThroneSerializer(serializers.Serializer[Any]):
    king = CrownSerializer(allow_null=True)
    heir = CrownSerializer(allow_null=True)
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
