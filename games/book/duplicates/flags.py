"""Flagging a game that may be in the book twice. Both count until somebody settles it.

Of a pair, the copy points at the original by `duplicate_of`. A copy that has been counted once is
voided, and still points there.
"""

from collections.abc import Iterable, Sequence

from django.db.models import Max, Q, QuerySet

from games.book.duplicates.pairs import LONGEST_NIGHT, Account, Pair, look_alikes
from games.book.queries import live_games
from games.book.results import Result
from games.models import Game, Kind, State
from spoofleague.db.bulk import update_many
from spoofleague.leagues.models import League


def flagged_games(league: League) -> QuerySet[Game]:
    return live_games(league).filter(duplicate_of__isnull=False)


def accounts_of(games: QuerySet[Game]) -> list[Account]:
    """In the order in which they came into the book."""
    result = ("played_at", "lineup", "decided", "kind")
    origin = ("imported", "logged_at", "batch", "state", "duplicate_of")
    accounts = [
        Account(
            row.pk,
            row.uuid,
            Result(row.played_at, tuple(row.lineup), row.decided, row.kind == Kind.PRIZE),
            imported_at=row.logged_at if row.imported else None,
            batch=row.batch,
            voided=row.state != State.LIVE,
            duplicate_of=row.duplicate_of,
        )
        for row in games.values_list("pk", "uuid", *result, *origin, named=True)
    ]
    return sorted(accounts, key=lambda account: account.id)


def flag_if_duplicate(league: League, game: Game) -> None:
    """Pair a game that counts with one from another member or file, if it may repeat one."""
    if game.state != State.LIVE:
        return
    source = _from_the_source_of(game)
    span = (game.played_at - LONGEST_NIGHT, game.played_at + LONGEST_NIGHT)
    nearby = live_games(league).filter(played_at__range=span, decided=game.decided)
    others = [
        other
        for other in accounts_of(nearby.exclude(source))
        if set(other.result.players) == set(game.lineup)
    ]
    if not others:
        return
    # A source records a game once, so one that it has repeated already is not repeated again.
    for copy in Game.objects.filter(duplicate_of=game).only("imported", "batch", "logged_by"):
        theirs = set(nearby.filter(_from_the_source_of(copy)).values_list("pk", flat=True))
        others = [other for other in others if other.id not in theirs]
    repeated = Game.objects.filter(source, duplicate_of__in=[other.id for other in others])
    taken = set(repeated.values_list("duplicate_of", flat=True))
    free = [other for other in others if other.id not in taken]
    pairs = look_alikes(accounts_of(Game.objects.filter(pk=game.pk)), free, league.calendar)
    _flag(pairs)
    game.duplicate_of_id = dict(pairs).get(game.pk)


def _from_the_source_of(game: Game) -> Q:
    source = Q(batch=game.batch_id) if game.imported else Q(logged_by=game.logged_by_id)
    return source & Q(imported=game.imported)


def flag_afresh(game: Game) -> None:
    """After a change to a game, it and its copies may repeat other games, or none.

    A mended row need not look like the old one, so two rows stay a pair while both count.
    """
    league = game.league
    # Not through the league, or SQLite would choose its index and read all its games.
    linked = Game.objects.filter(Q(pk=game.pk) | Q(duplicate_of=game, state=State.LIVE))
    two_rows = Q(imported=True, duplicate_of__imported=True)
    both_count = Q(state=State.LIVE, duplicate_of__state=State.LIVE)
    loose = list(linked.exclude(two_rows & both_count).order_by("-pk"))
    Game.objects.filter(pk__in=[each.pk for each in loose]).update(duplicate_of=None)
    for each in sorted(loose, key=lambda each: each == game):
        each.refresh_from_db(fields=["duplicate_of"])
        if each.duplicate_of_id is None:
            flag_if_duplicate(league, each)
    game.refresh_from_db(fields=["duplicate_of"])


def newest_game() -> int:
    """Its id, from which `flag_pairs` can tell what has been logged since."""
    return Game.objects.aggregate(newest=Max("pk"))["newest"] or 0


def flag_pairs(league: League, pairs: Sequence[Pair], found_after: int) -> None:
    """Flag pairs that were found with no lock, and then the games that were logged meanwhile."""
    spent = league.games.filter(state=State.VOIDED).values_list("pk", flat=True)
    taken = {*spent, *flagged_games(league).values_list("pk", flat=True)}
    _flag(pair for pair in pairs if taken.isdisjoint(pair))
    for game in live_games(league).filter(pk__gt=found_after, imported=False, duplicate_of=None):
        flag_if_duplicate(league, game)


def _flag(pairs: Iterable[Pair]) -> None:
    rows = ({"id": pair.copy, "duplicate_of": pair.original} for pair in pairs)
    update_many(Game, ["duplicate_of"], rows)
