"""Tables and crowns in the API: a function builds each reply, and a serializer describes it."""

from typing import Any

from rest_framework import serializers

from games.api.serializers import PlayerSerializer
from spoofleague.leagues.models import CrownRule
from spoofleague.leagues.roster import Roster
from spoofleague.leagues.serializers import LeagueSerializer, NamedPlayerSerializer, named
from standings.administration.previews import CrownMove
from standings.queries import Crown, Table
from standings.rules.ranking import Record


class RecordSerializer(serializers.Serializer[Any]):
    played = serializers.IntegerField()
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    win_rate = serializers.FloatField()
    par = serializers.FloatField(help_text="The losses that chance alone would give.")
    over_par = serializers.FloatField()


def present_record(record: Record) -> dict[str, Any]:
    return {
        "played": record.played,
        "wins": record.wins,
        "losses": record.losses,
        "win_rate": record.win_rate,
        "par": float(record.par),
        "over_par": float(record.over_par),
    }


class RowSerializer(RecordSerializer):
    rank = serializers.IntegerField()
    player = NamedPlayerSerializer()
    provisional = serializers.BooleanField()
    games_needed = serializers.IntegerField(help_text="To stop being provisional.")


class PeriodSerializer(serializers.Serializer[Any]):
    start = serializers.DateField(allow_null=True)
    end = serializers.DateField(allow_null=True, help_text="The last day, included.")


class StandingsSerializer(serializers.Serializer[Any]):
    period = PeriodSerializer()
    crown_rule = serializers.ChoiceField(CrownRule.values)
    rows = RowSerializer(many=True)


def present_table(table: Table, roster: Roster) -> dict[str, Any]:
    rows = [
        {
            "rank": row.rank,
            "player": named(roster[row.record.player]),
            **present_record(row.record),
            "provisional": row.provisional,
            "games_needed": row.games_needed,
        }
        for row in table.rows
    ]
    period = {"start": table.period.start, "end": table.period.end}
    return {"period": period, "crown_rule": table.rule, "rows": rows}


class CrownSerializer(serializers.Serializer[Any]):
    week = serializers.DateField(help_text="The week's first day.")
    player = NamedPlayerSerializer()
    reason = serializers.CharField()


def present_crown(crown: Crown | None) -> dict[str, Any] | None:
    if crown is None:
        return None
    return {"week": crown.week, "player": named(crown.player), "reason": crown.reason}


class ThroneSerializer(serializers.Serializer[Any]):
    king = CrownSerializer(allow_null=True)
    heir = CrownSerializer(allow_null=True)
    next_coronation = serializers.DateTimeField()


class DecisionSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    player = NamedPlayerSerializer(allow_null=True)
    reason = serializers.CharField()
    cause = serializers.CharField()
    game = serializers.UUIDField(allow_null=True)


class WeekSerializer(serializers.Serializer[Any]):
    week = serializers.DateField()
    finished = serializers.BooleanField()
    crown = CrownSerializer(allow_null=True, help_text="In the running week, the heir's.")
    named = serializers.BooleanField()
    history = DecisionSerializer(many=True)


class NamedKingSerializer(serializers.Serializer[Any]):
    player = serializers.IntegerField()
    reason = serializers.CharField()


class CrownMoveSerializer(serializers.Serializer[Any]):
    week = serializers.DateField()
    before = NamedPlayerSerializer(allow_null=True)
    after = NamedPlayerSerializer(allow_null=True)


def present_moves(moves: list[CrownMove]) -> list[dict[str, Any]]:
    return [
        {
            "week": m.week,
            "before": m.before and named(m.before),
            "after": m.after and named(m.after),
        }
        for m in moves
    ]


class ChangedLeagueSerializer(LeagueSerializer):
    crowns_moved = CrownMoveSerializer(many=True, required=False, help_text="With dry_run.")

    class Meta(LeagueSerializer.Meta):
        fields = [*LeagueSerializer.Meta.fields, "crowns_moved"]


class MergeSerializer(serializers.Serializer[Any]):
    into = serializers.IntegerField()


class MergedSerializer(PlayerSerializer):
    games_moved = serializers.IntegerField()
    crowns_moved = CrownMoveSerializer(many=True, required=False, help_text="With dry_run.")
