"""Logging a game, exactly once."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from uuid import uuid4

from django.db.models import QuerySet

from games.drafts import GameDraft, check_game
from games.models import Action, Activity, Game, Seat, State
from games.newcomers import seat_newcomers
from games.results import Edit, Result
from games.signals import book_changed, book_will_change, game_logged
from spoofleague.leagues.locking import writing
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.roster import roster_of
from spoofleague.refusals import Conflict

DUPLICATE_WINDOW = timedelta(minutes=15)
_BY_MEMBERS = (
    Game.objects.filter(
        state__in=[State.LIVE, State.VOIDED], logged_by__isnull=False, imported=False
    )
    .order_by("-played_at")
    .defer("rounds")
)


def record_game(
    league: League, draft: GameDraft, by: Member | None = None, voided: bool = False
) -> tuple[Game, bool]:
    """The game, and whether it is new. The same draft again gives the game as it now stands.

    A new game that is `voided` was undone on its way here. It never counts and is not announced.
    """
    fingerprint, game_id = draft.fingerprint(), draft.id or uuid4()
    with writing(league, trust_version=True):
        same_id = Game.objects.filter(league=league.pk, uuid=game_id)
        if same_id.exists():
            known = same_id.get()
            if known.fingerprint != fingerprint:
                raise Conflict("A different game was already logged under this id.")
            return known, False
        draft = seat_newcomers(league, draft, by)
        roster = roster_of(league)
        game = check_game(league, roster, draft)
        game.uuid, game.fingerprint, game.logged_by = game_id, fingerprint, by
        game.owed = game.has_forfeit or None
        game.state = State.VOIDED if voided else State.LIVE
        flag_if_duplicate(game)
        insert_games([game])
        leave_revision(league, game, Action.LOGGED, by, was=[])
        if voided:
            leave_revision(league, game, Action.VOIDED, by, was=[])
        else:
            game_logged.send(Game, league=league, game=game, roster=roster)
    return game, True


def insert_games(games: Sequence[Game]) -> None:
    """Store checked games, with their seats. The standings are not told of them."""
    Game.objects.bulk_create(games)
    Seat.objects.bulk_create(seat for game in games for seat in game.new_seats())


def look_alikes(game: Game, *, own_too: bool = True) -> list[Game]:
    """Members' other games with the same players and result, voided ones too, nearest first."""
    if game.logged_by_id is None or game.imported:
        return []
    span = (game.played_at - DUPLICATE_WINDOW, game.played_at + DUPLICATE_WINDOW)
    nearby = _BY_MEMBERS.filter(
        league=game.league_id, played_at__range=span, decided=game.decided, kind=game.kind
    )
    if not own_too:
        nearby = nearby.exclude(logged_by=game.logged_by_id)
        if not nearby.exists():  # which is nearly always so, and quicker to ask
            return []
    alike = [each for each in nearby[:40] if each != game and set(each.lineup) == set(game.lineup)]
    return sorted(alike, key=lambda other: abs(other.played_at - game.played_at))


def flag_if_duplicate(game: Game) -> None:
    """Point a game that counts at another member's which it may repeat. The caller saves it."""
    originals = (
        other.pk
        for other in ([] if game.voided else look_alikes(game, own_too=False))
        # Of a pair, only one is flagged.
        if not other.voided and (game.pk is None or other.duplicate_of_id != game.pk)
    )
    game.duplicate_of_id = next(originals, None)


def flag_afresh(game: Game) -> None:
    """After a change to a game, it and its copies may repeat other games, or none."""
    for each in [*Game.objects.filter(duplicate_of=game).order_by("-pk"), game]:
        flag_if_duplicate(each)
        each.save(update_fields=["duplicate_of"])


def leave_revision(
    league: League,
    game: Game,
    action: Action,
    by: Member | None,
    was: list[Result],
    before: dict[str, object] | None = None,
) -> None:
    """The end of every write to one game: note who did it, and tell the standings."""
    Activity.objects.create(
        league=league, game=game, action=action, by=by, before=before, after=game.snapshot()
    )
    if was != game.counted:
        edit = Edit(league.calendar, removed=was, added=game.counted)
        book_changed.send(Game, league=league, edit=edit, cause=action, by=by, game=game)


@contextmanager
def preparing_for(league: League, edit: Edit, afterwards: QuerySet[Game]) -> Iterator[None]:
    """Wrap the write of an edit that may be large in this, so that it is counted with no lock."""
    with ExitStack() as until:
        book_will_change.send(Game, league=league, edit=edit, games=afterwards, until=until)
        yield
