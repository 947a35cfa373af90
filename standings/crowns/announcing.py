"""Turns coronations and logged games into announcements."""

from typing import Any

from django.dispatch import receiver

from games.models import Game, Kind
from games.signals import game_logged, results_changed
from spoofleague.announcements.outbox import announce, withdraw_game
from spoofleague.announcements.wording import CORONATION, GAME, NEW_KING, Payload
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import Roster, roster_of
from spoofleague.leagues.serializers import named
from standings.crowns.signals import king_changed
from standings.models import Week
from standings.queries import crown_of, table_for
from standings.tables.serializers import present_table


@receiver(king_changed)
def announce_king(league: League, week: Week, coronation: bool, **_: Any) -> None:
    def describe() -> Payload:
        crown = crown_of(league, week)
        return {
            "week": week.start.isoformat(),
            "player": named(crown.player),
            "reason": crown.reason,
            "named": week.named_id is not None,
            "rows": present_table(table_for(league, week.period), roster_of(league))["rows"],
        }

    announce(league, CORONATION if coronation else NEW_KING, describe)


@receiver(game_logged)
def announce_game(league: League, game: Game, roster: Roster, **_: Any) -> None:
    def describe() -> Payload:
        decided = named(roster[game.decided])
        return {
            "id": str(game.uuid),
            "played_at": game.played_at.astimezone(league.calendar.zone).isoformat(),
            "kind": game.kind,
            "players": [named(roster[player]) for player in game.lineup],
            "loser": decided if game.kind == Kind.FORFEIT else None,
            "winner": decided if game.kind == Kind.PRIZE else None,
            "stake": game.stake,
        }

    if league.announce_games:
        announce(league, GAME, describe)


@receiver(results_changed)
def _withdraw_voided_game(league: League, game: Game | None = None, **_: Any) -> None:
    if game and game.voided:
        withdraw_game(league, game.uuid)
