"""Reading the record book."""

from collections.abc import Iterator
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from games.models import Activity, Game, Kind, Seat, State
from games.results import Result
from spoofleague.leagues.models import League, Member
from spoofleague.paging import Page, page_of

_A_NIGHT = timedelta(hours=12)
# Building a query costs more than running it, so the busiest paths build their fixed parts once.
_LIVE = Game.objects.filter(state=State.LIVE)
_NEWEST = _LIVE.order_by("-played_at", "-pk")
_FLAGGED = Game.objects.filter(duplicate_of__isnull=False).order_by("-pk").only("uuid")


def live_games(league: League) -> QuerySet[Game]:
    return _LIVE.filter(league=league.pk)


def find_game(league: League, game_id: UUID) -> Game:
    return get_object_or_404(Game.objects.exclude(state=State.STAGED), league=league, uuid=game_id)


def latest_games(league: League, count: int) -> list[Game]:
    return list(_NEWEST.filter(league=league.pk)[:count])


def own_table(member: Member) -> list[int]:
    """The players of the last game that this member logged, or else of the last they played."""
    logged = Game.objects.filter(logged_by=member, state=State.LIVE, imported=False)
    lineup = logged.order_by("-pk").values_list("lineup", flat=True).first()
    if lineup is None and member.player_id:
        seats = Seat.objects.filter(player=member.player_id, game__state=State.LIVE)
        lineup = seats.order_by("-pk").values_list("game__lineup", flat=True).first()
    return lineup or []


def tonights_players(league: League) -> set[int]:
    tonight = live_games(league).filter(played_at__gt=timezone.now() - _A_NIGHT)
    lineups = tonight.order_by("-played_at").values_list("lineup", flat=True)[:100]
    return {player for lineup in lineups for player in lineup}


def latest_flagged(league: League) -> list[Game]:
    """The newest possible duplicate that nobody has settled, if there is one."""
    return list(_FLAGGED.filter(league=league.pk)[:1])


def is_latest(game: Game) -> bool:
    return not _LIVE.filter(league=game.league_id, played_at__gt=game.played_at).exists()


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
    for at, lineup, decided, kind, order, owed, cents in games.values_list(*fields).iterator(200):
        first_out = order[0] if order else None
        owed_cents = (cents or 0) if owed else 0
        yield Result(at, tuple(lineup), decided, kind == Kind.PRIZE, first_out, owed_cents)
