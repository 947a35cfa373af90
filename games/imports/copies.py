"""What becomes of the copies of an import's games, when the import is undone."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import QuerySet

from games.book.duplicates.flags import accounts_of
from games.book.duplicates.pairs import Pair, look_alikes
from games.book.queries import live_games
from games.imports.models import ImportBatch
from games.models import Action, Activity, Game, State
from spoofleague.db.bulk import update_many
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.roster import bring_back


def copies_counted_as(batch: ImportBatch) -> QuerySet[Game]:
    """The games that were voided because this import had them too."""
    return _copies_of(batch).filter(state=State.VOIDED)


def _copies_of(batch: ImportBatch) -> QuerySet[Game]:
    originals = batch.games.filter(state=State.LIVE)
    return Game.objects.filter(duplicate_of__in=originals).exclude(batch=batch)


def pairs_without(league: League, batch: ImportBatch) -> list[Pair]:
    """Once they are nobody's copies, they may repeat other games. It needs no lock."""
    freed = [replace(a, voided=False, duplicate_of=None) for a in accounts_of(_copies_of(batch))]
    if not freed:
        return []
    return look_alikes(freed, accounts_of(live_games(league).exclude(batch=batch)), league.calendar)


def release_copies(
    league: League, batch: ImportBatch, returning: Sequence[Game], by: Member | None
) -> None:
    """Each counts again. Copies of one game are still flagged, as copies of what is left of it.

    That is the game which the import's own gave way to, or else the newest of them.
    """
    leaving = dict(batch.games.filter(state=State.LIVE).values_list("pk", "duplicate_of"))
    stays: dict[int, int] = {}
    rows = []
    for pk, original in _copies_of(batch).order_by("-pk").values_list("pk", "duplicate_of"):
        while further := leaving.get(original):
            original = further
        if original in leaving:
            original = stays.setdefault(original, pk)
        rows.append(
            {"id": pk, "state": State.LIVE, "duplicate_of": None if original == pk else original}
        )
    # A row that gave way to one of the import's, which gave way in its turn, stays voided.
    passed_on = league.games.filter(duplicate_of__batch=batch, duplicate_of__state=State.VOIDED)
    links = passed_on.exclude(batch=batch).values_list("pk", "duplicate_of__duplicate_of")
    for pk, further in links:
        successor = None if further in leaving else further
        rows.append({"id": pk, "state": State.VOIDED, "duplicate_of": successor})
    league.games.filter(duplicate_of__batch=batch).update(duplicate_of=None)
    update_many(Game, ["state", "duplicate_of"], rows)
    bring_back(league, {player for game in returning for player in game.lineup})
    Activity.objects.bulk_create(
        Activity(league=league, game=game, action=Action.RESTORED, by=by, after=game.snapshot())
        for game in returning
    )
