"""Reading the record book."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from statistics import mode
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from games.book.days import before_day, from_day
from games.book.results import Result
from games.models import Game, Kind, Seat, State
from spoofleague.leagues.cache import cached
from spoofleague.leagues.calendar import DAY
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.text import name_key
from spoofleague.web.paging import Page, cursor_after, page_of

_GAMES_OF_HABIT = 200
_A_NIGHT = timedelta(hours=12)
_ROUNDS_A_PAGE = 10_000
_GAMES_TO_SORT = 5000
_FEW = 5  # rows to read at a time, where each may be large


def live_games(league: League) -> QuerySet[Game]:
    return league.games.filter(state=State.LIVE)


def find_game(league: League, game_id: UUID) -> Game:
    return get_object_or_404(league.games.exclude(state=State.STAGED), uuid=game_id)


def latest_games(league: League, count: int) -> list[Game]:
    return list(live_games(league).order_by("-played_at", "-pk").defer("rounds")[:count])


def own_last_game(member: Member, on_this_phone: UUID | None = None) -> Game | None:
    """The last that this phone logged, or that this member did, or else the last they played."""
    games = Game.objects.filter(league=member.league_id).defer("rounds")
    game = games.filter(uuid=on_this_phone).first() if on_this_phone else None
    if game is None:
        logged = Game.objects.filter(logged_by=member, state=State.LIVE, imported=False)
        game = logged.defer("rounds").order_by("-pk").first()
    if game is None and member.player_id:
        seats = Seat.objects.filter(player=member.player_id, game__state=State.LIVE)
        seat = seats.select_related("game").defer("game__rounds").order_by("-pk").first()
        game = seat.game if seat else None
    return game


def latest_game(league: League) -> Game | None:
    return cached(league, "latest game", lambda: next(iter(latest_games(league, 1)), None))


def usual_stake(league: League) -> str:
    """The most used in recent games, in its commonest spelling, if it has been used twice."""
    recent = live_games(league).order_by("-played_at", "-pk").values_list("stake", flat=True)
    spellings = defaultdict(list)
    for stake in recent[:_GAMES_OF_HABIT]:
        if stake and "\n" not in stake:  # the stake's box holds one line
            spellings[name_key(stake)].append(stake)
    uses = max(spellings.values(), key=len, default=[])
    return mode(uses) if len(uses) > 1 else ""


def tonights_players(league: League) -> set[int]:
    since = timezone.now() - _A_NIGHT

    def read() -> list[tuple[datetime, list[int]]]:
        tonight = live_games(league).filter(played_at__gt=since).order_by("-played_at")
        return list(tonight.values_list("played_at", "lineup")[:100])

    games = cached(league, "tonight", read)  # perhaps hours ago
    return {player for played_at, lineup in games if played_at > since for player in lineup}


def is_latest(game: Game) -> bool:
    return not live_games(game.league).filter(played_at__gt=game.played_at).exists()


def games_page(
    league: League,
    cursor: str | None,
    voided: bool,
    size: int = 25,
    player: int | None = None,
    since: date | None = None,
    until: date | None = None,
) -> Page[Game]:
    """`since` and `until` are league days, both included. For the rounds, see `with_rounds`."""
    games = Game.objects.filter(league=league) if player is None else _games_of(league, player)
    if since:
        games = games.filter(from_day(league.calendar, since))
    if until:
        games = games.filter(before_day(league.calendar, until + DAY))
    states = [State.LIVE, State.VOIDED] if voided else [State.LIVE]
    sources = [games.filter(state=state).defer("rounds") for state in states]
    page = page_of(sources, "played_at", cursor, size)
    for game in page.rows:
        game.league = league  # or each debt would read it again
    return page


def _games_of(league: League, player: int) -> QuerySet[Game]:
    """A regular's are found by walking the league's games in order, until the page is full.

    For a visitor that would walk the whole book. So their league is checked through the player,
    which makes the database start from their seats, and sort.
    """
    if Seat.objects.filter(player=player)[_GAMES_TO_SORT:].exists():
        return Game.objects.filter(league=league, seats__player=player)
    return Game.objects.filter(seats__player=player, seats__player__league=league)


def with_rounds(page: Page[Game]) -> Page[Game]:
    """Read the rounds of a page of games. If they are very many, the page ends early."""
    games = Game.objects.filter(pk__in=[game.pk for game in page.rows])
    rounds = games.order_by("-played_at", "-pk").values_list("pk", "rounds").iterator(_FEW)
    by_id, room = {game.pk: game for game in page.rows}, _ROUNDS_A_PAGE
    for pk, played in rounds:
        by_id[pk].rounds = played
        room -= len(played or ())
        if room <= 0 and by_id[pk] != page.rows[-1]:
            shown = page.rows[: page.rows.index(by_id[pk]) + 1]
            return Page(shown, cursor_after(shown[-1], "played_at"))
    return page


def results_of(games: QuerySet[Game]) -> Iterator[Result]:
    """`Game.result` for many games, without the cost of a model for each."""
    return (result for _, _, result in revised_results(games))


def revised_results(games: QuerySet[Game]) -> Iterator[tuple[int, int, Result]]:
    """Each game's id, revision and result."""
    fields = ("played_at", "lineup", "decided", "kind", "out_order", "owed", "amount_cents")
    rows = games.values_list("pk", "revision", *fields).iterator(200)
    for pk, revision, at, lineup, decided, kind, order, owed, cents in rows:
        first_out = order[0] if order else None
        owed_cents = (cents or 0) if owed else 0
        result = Result(at, tuple(lineup), decided, kind == Kind.PRIZE, first_out, owed_cents)
        yield pk, revision, result
