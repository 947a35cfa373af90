"""Turns coronations and logged games into announcements."""

from functools import partial
from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from games.book.serializers import GameSerializer
from games.book.signals import book_changed
from games.models import Action, Game
from spoofleague.announcements.events import CORONATION, GAME, NEW_KING, Payload
from spoofleague.announcements.outbox import announce, withdraw_game
from spoofleague.announcements.push.outbox import queue_king
from spoofleague.api.base import present
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_of
from standings.crowns.api import CrownSerializer
from standings.crowns.queries import crown_of
from standings.crowns.signals import king_changed
from standings.leaderboard.api import StandingsSerializer
from standings.leaderboard.queries import table_for
from standings.models import Week

_TOLD_OF_A_GAME = ("id", "played_at", "kind", "players", "loser", "winner", "stake")


@receiver(king_changed)
def announce_king(league: League, week: Week, coronation: bool, **_: Any) -> None:
    def describe() -> Payload:
        roster = roster_of(league)
        table = present(StandingsSerializer, table_for(league, week.period), roster)
        crown = present(CrownSerializer, crown_of(league, week))
        return {**crown, "named": week.named_id is not None, "rows": table["rows"]}

    announce(league, CORONATION if coronation else NEW_KING, describe)
    queue_king(league, week.start, week.king_id or 0, coronation)


@receiver(book_changed)
def announce_game(league: League, cause: str, game: Game | None = None, **_: Any) -> None:
    if game and game.voided:
        withdraw_game(league, game.uuid)
    elif game and cause == Action.LOGGED and league.announce_games:
        announce(league, GAME, partial(_describe_game, league, game))


def _describe_game(league: League, game: Game) -> Payload:
    with timezone.override(league.calendar.zone):
        whole = present(GameSerializer, game, roster_of(league))
    return {field: whole[field] for field in _TOLD_OF_A_GAME}
