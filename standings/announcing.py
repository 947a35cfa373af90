"""Turns coronations and logged games into announcements."""

from typing import Any

from django.contrib import messages
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.models import Game, Kind
from games.signals import game_logged, results_changed
from spoofleague.announcements.outbox import announce, withdraw_game
from spoofleague.announcements.wording import CORONATION, GAME, NEW_KING, Payload
from spoofleague.leagues.access import owner_page
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.roster import Roster, roster_of
from spoofleague.leagues.serializers import named
from standings.api.serializers import present_table
from standings.models import Week
from standings.queries import crown_of, table_for
from standings.recutting import update_league
from standings.signals import king_changed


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


@owner_page
@require_POST
def switch_games(request: HttpRequest, member: Member) -> HttpResponse:
    """The webhooks page's switch. It is here because settings change through `update_league`."""
    on = request.POST.get("announce_games") == "on"
    update_league(member.league, {"announce_games": on}, member)
    messages.success(request, "Every game is announced." if on else "Only kings are announced.")
    return redirect("webhooks", member.league.slug)
