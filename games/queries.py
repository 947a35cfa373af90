"""Reading the record book."""

from collections.abc import Iterator
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from games.models import Activity, Game, Kind, State
from games.results import Result
from spoofleague import rows
from spoofleague.leagues.models import League
from spoofleague.paging import Page, page_of


def live_games(league: League) -> QuerySet[Game]:
    return Game.objects.filter(league=league, state=State.LIVE)


def find_game(league: League, game_id: UUID) -> Game:
    return get_object_or_404(Game.objects.exclude(state=State.STAGED), league=league, uuid=game_id)


def latest_games(league: League, count: int) -> list[Game]:
    newest = "league_id = %s AND state = 'live' ORDER BY played_at DESC, id DESC LIMIT %s"
    return rows.where(Game, newest, [league.pk, count])


def latest_flagged(league: League) -> list[Game]:
    """The newest possible duplicate that nobody has settled, if there is one."""
    flagged = "league_id = %s AND duplicate_of_id IS NOT NULL ORDER BY id DESC LIMIT 1"
    return rows.where(Game, flagged, [league.pk])


def is_latest(game: Game) -> bool:
    later = "SELECT 1 FROM games_game WHERE league_id = %s AND state = 'live' AND played_at > %s"
    return not rows.select(f"{later} LIMIT 1", [game.league_id, game.played_at])


def games_page(league: League, cursor: str | None, voided: bool, size: int = 25) -> Page[Game]:
    states = [State.LIVE, State.VOIDED] if voided else [State.LIVE]
    sources = [Game.objects.filter(league=league, state=state) for state in states]
    return page_of(sources, "played_at", cursor, size)


def activity_page(league: League, cursor: str | None, size: int = 25) -> Page[Activity]:
    return page_of([league.activity.select_related("by__player", "game")], "at", cursor, size)


def history_of(game: Game) -> list[Activity]:
    return list(game.history.select_related("by__player").order_by("-pk"))


def results_of(games: QuerySet[Game]) -> Iterator[Result]:
    """`Game.result` for many games, without the cost of a model for each."""
    fields = ("played_at", "lineup", "decided", "kind", "out_order", "owed", "amount_cents")
    for at, lineup, decided, kind, order, owed, cents in games.values_list(*fields).iterator():
        first_out = order[0] if order else None
        owed_cents = (cents or 0) if owed else 0
        yield Result(at, tuple(lineup), decided, kind == Kind.PRIZE, first_out, owed_cents)
