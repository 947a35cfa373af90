"""Taking an import back out: one that is undone, one that failed, and one left half done."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db.models import Q, Sum
from django.dispatch import receiver
from django.http import Http404
from django.shortcuts import get_object_or_404

from games.activity.services import note_activity
from games.book.duplicates.flags import flag_pairs, newest_game
from games.book.queries import results_of
from games.book.results import Edit
from games.book.services import preparing_for
from games.book.signals import book_changed
from games.imports.copies import copies_counted_as, pairs_without, release_copies
from games.imports.models import SILENCE, ImportBatch, Status, Upload, silent_for
from games.models import Action, Game, State
from spoofleague.leagues.locks import short_step, writing
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.roster import roster_changed
from spoofleague.leagues.signals import player_forgotten
from spoofleague.web.refusals import Conflict

PREVIEW_LIFE = timedelta(hours=1)
_SURELY_DEAD = 6 * SILENCE  # a live import may be silent while it waits for SQLite's lock
GAMES_A_DELETE = 900


def undo_import(league: League, batch_id: int, by: Member | None = None) -> ImportBatch:
    """Remove an import's games, corrected ones too. Undoing it again changes nothing."""
    batch = get_object_or_404(league.imports, pk=batch_id, status__in=[Status.DONE, Status.UNDONE])
    if batch.carried:
        raise Conflict("Carried totals have no undo. Correct them on the whiteboard page.")
    while batch.status == Status.DONE:
        _try_to_undo(league, batch, by)
    remove_hidden_games(league)
    return batch


def _try_to_undo(league: League, batch: ImportBatch, by: Member | None) -> None:
    """It does nothing if the games change between being read and the lock being taken."""

    def state() -> tuple[object, ...]:
        games = (batch.games.all(), copies_counted_as(batch))
        return league.calendar, *(each.aggregate(Sum("revision")) for each in games)

    read_at, returning = state(), list(copies_counted_as(batch))
    newest, pairs = newest_game(), pairs_without(league, batch)
    removed = list(results_of(batch.games.filter(state=State.LIVE)))
    edit = Edit(league.calendar, removed, added=[game.result for game in returning])
    afterwards = league.games.filter(Q(state=State.LIVE) | Q(pk__in=copies_counted_as(batch)))
    with preparing_for(league, edit, afterwards.exclude(batch=batch)), writing(league):
        batch.refresh_from_db()
        if batch.status != Status.DONE or state() != read_at:
            return
        if any(other.is_running for other in league.imports.filter(status=Status.RUNNING)):
            raise Conflict("An import is running in this league. Undo when it has finished.")
        release_copies(league, batch, returning, by)
        gone = batch.games.update(state=State.STAGED)
        flag_pairs(league, pairs, newest)
        batch.status = Status.UNDONE
        batch.save(update_fields=["status"])
        note_activity(league, Action.UNIMPORTED, by, count=gone)
        book_changed.send(Game, league=league, edit=edit, cause=Action.UNIMPORTED, by=by, game=None)


def stop_import(batch: ImportBatch) -> None:
    """Give up a batch's turn, unless it has lost it already, and remove what it had stored."""
    batch.while_running().update(status=Status.WAITING)
    remove_hidden_games(batch.league)


def remove_hidden_games(league: League, also: ImportBatch | None = None) -> None:
    """Clear up after the imports that are over, and after an earlier try of `also`."""
    over = Q(status__in=[Status.WAITING, Status.UNDONE]) | Q(pk=also and also.pk)
    littered = league.imports.filter(over, needs_clearing=True)
    while littered.exists():
        with short_step(league):
            batch = littered.first()
            if batch is None:
                return
            ids = list(batch.games.values_list("pk", flat=True)[:GAMES_A_DELETE])
            Game.objects.filter(pk__in=ids).only("pk").delete()
            if len(ids) < GAMES_A_DELETE:
                _archive_idle_players(league, batch)


def _archive_idle_players(league: League, batch: ImportBatch) -> None:
    """They cannot be deleted: the history of a crown, or a phone's queue, may point at them."""
    idle = league.players.filter(pk__in=batch.players, archived=False, seats=None, members=None)
    batch.players = [player.pk for player in idle if not player.carried]
    batch.needs_clearing = False
    batch.save(update_fields=["players", "needs_clearing"])
    league.players.filter(pk__in=batch.players).update(archived=True)
    roster_changed(league)


def clear_stale_imports() -> None:
    """Drop files that nobody went on to import, and clear up after imports that died."""
    batches = ImportBatch.objects
    dead = batches.filter(silent_for(_SURELY_DEAD), status=Status.RUNNING)
    dead.update(status=Status.WAITING)
    stale = batches.filter(silent_for(PREVIEW_LIFE), status=Status.WAITING)
    Upload.objects.filter(batch__in=stale).delete()
    littered = batches.filter(status__in=[Status.WAITING, Status.UNDONE], needs_clearing=True)
    for league in League.objects.filter(pk__in=littered.values("league")):
        with suppress(Http404):  # it has just been deleted
            remove_hidden_games(league)
    stale.filter(needs_clearing=False, players=[]).delete()


@receiver(player_forgotten)
def drop_files(league: League, **_: Any) -> None:
    """A file, or an import in mid-flight, may hold the name that has been forgotten."""
    Upload.objects.filter(batch__league=league).delete()
    league.imports.filter(status=Status.RUNNING).update(status=Status.WAITING)
