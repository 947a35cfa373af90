"""Removing what an import leaves: the hidden games of one that is over, and old files."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.http import Http404

from games.imports.models import SILENCE, ImportBatch, Status, Upload, silent_for
from games.models import Game
from spoofleague.leagues.locks import short_step
from spoofleague.leagues.models import League
from spoofleague.leagues.roster import roster_changed
from spoofleague.leagues.signals import player_forgotten

PREVIEW_LIFE = timedelta(hours=1)
_SURELY_DEAD = 6 * SILENCE  # a live import may be silent while it waits for SQLite's lock
GAMES_A_DELETE = 900
_OVER = [Status.WAITING, Status.UNDONE]


def stop_import(batch: ImportBatch) -> None:
    """Give up a batch's turn, unless it has lost it already, and remove what it had stored."""
    batch.while_running().update(status=Status.WAITING)
    remove_hidden_games(batch.league)


def remove_hidden_games(league: League, also: ImportBatch | None = None) -> None:
    """Clear up after the imports that are over, and after an earlier try of `also`."""
    over = Q(status__in=_OVER) | Q(pk=also and also.pk)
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


def abandoned_imports() -> QuerySet[ImportBatch]:
    """Those whose process died while it ran them, or while it cleared up after them."""
    littered = Q(status__in=_OVER, needs_clearing=True)
    return ImportBatch.objects.filter(silent_for(_SURELY_DEAD), Q(status=Status.RUNNING) | littered)


def clear_abandoned_imports() -> None:
    abandoned_imports().filter(status=Status.RUNNING).update(status=Status.WAITING)
    for league in League.objects.filter(pk__in=abandoned_imports().values("league")):
        with suppress(Http404):  # it has just been deleted
            remove_hidden_games(league)


def drop_old_uploads() -> None:
    """Files that nobody went on to import."""
    stale = ImportBatch.objects.filter(silent_for(PREVIEW_LIFE), status=Status.WAITING)
    Upload.objects.filter(batch__in=stale).delete()
    stale.filter(needs_clearing=False, players=[]).delete()


@receiver(player_forgotten)
def drop_files(league: League, **_: Any) -> None:
    """A file, or an import in mid-flight, may hold the name that has been forgotten."""
    Upload.objects.filter(batch__league=league).delete()
    league.imports.filter(status=Status.RUNNING).update(status=Status.WAITING)
