"""The functions that built the API's replies, before serializers did."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.api.serializers import ActivitySerializer, GameSerializer
from games.models import Activity, Game
from spoofleague.api.base import present
from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import Roster, roster_of
from spoofleague.leagues.serializers import NamedPlayerSerializer
from standings.administration.previews import CrownMove
from standings.queries import Crown, Table
from standings.rules.ranking import Record
from standings.seasons.models import Season
from standings.seasons.queries import story_of_season
from standings.tables.api import RecordSerializer, StandingsSerializer


def named(player: Player) -> dict[str, Any]:
    return present(NamedPlayerSerializer, player)


@extend_schema_field(NamedPlayerSerializer)
class PlayerById(serializers.Field[int, Any, dict[str, Any], Any]):
    """Needs the league's roster in the context."""

    def to_representation(self, value: int) -> dict[str, Any]:
        return named(self.context["roster"][value])


def present_game(game: Game, roster: Roster) -> dict[str, Any]:
    return present(GameSerializer, game, roster)


def present_activity(entry: Activity, roster: Roster) -> dict[str, Any]:
    return present(ActivitySerializer, entry, roster)


def present_record(record: Record) -> dict[str, Any]:
    return present(RecordSerializer, record)


def present_table(table: Table, roster: Roster) -> dict[str, Any]:
    period = {"start": table.period.start, "end": table.period.end}  # as dates, not as text
    return present(StandingsSerializer, table, roster) | {"period": period}


def present_crown(crown: Crown | None) -> dict[str, Any] | None:
    if crown is None:
        return None
    return {"week": crown.week, "player": named(crown.player), "reason": crown.reason}


def present_moves(moves: list[CrownMove]) -> list[dict[str, Any]]:
    return [
        {
            "week": m.week,
            "before": m.before and named(m.before),
            "after": m.after and named(m.after),
        }
        for m in moves
    ]


def present_season(league: League, season: Season) -> dict[str, Any]:
    story, roster = story_of_season(league, season), roster_of(league)
    return {
        "id": season.pk,
        "name": season.name,
        "start": season.start,
        "end": season.end,
        "stage": story.stage,
        "champions": [named(roster[record.player]) for record in story.best if story.over],
        "wooden_spoons": [named(roster[record.player]) for record in story.worst if story.over],
        "standings": present_table(story.table, roster),
    }
