"""A file's way through the pages: kept for its preview, answered about, and then imported."""

import logging
import threading
from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import connection
from django.utils import timezone

from games.importing.models import ImportBatch, Status, Upload
from games.importing.readers.reading import Unreadable
from games.importing.staging import claim_turn, run_import
from spoofleague.leagues.locking import writing
from spoofleague.leagues.models import League, Member
from spoofleague.refusals import Conflict

logger = logging.getLogger(__name__)
SMALL_FILE = 40_000  # bytes: about a second's work, which is done within the request
MOST_ANSWERS = 1000


def keep_upload(league: League, content: bytes, by: Member) -> ImportBatch:
    """A member has one file at a time in preview."""
    with writing(league):
        Upload.objects.filter(batch__by=by, batch__status=Status.WAITING).delete()
        batch = league.imports.create(by=by)
        Upload.objects.create(batch=batch, content=content)
    return batch


def change_answers(upload: Upload, changes: Mapping[str, str]) -> None:
    """Answers about one sheet, or one encoding, say nothing about another."""
    fresh = {name: changes[name] for name in ("sheet", "encoding") if name in changes}
    answers: dict[str, Any] = fresh or upload.answers | dict(changes)
    answers = dict(list(answers.items())[-MOST_ANSWERS:])
    Upload.objects.filter(pk=upload.pk).update(answers=answers, trouble="")
    waiting = ImportBatch.objects.filter(pk=upload.batch_id, status=Status.WAITING)
    waiting.update(touched_at=timezone.now())


def start_import(batch: ImportBatch, upload: Upload, skip_bad_rows: bool) -> None:
    """A long import runs in a thread, not in the scheduler, whose one worker has crowns to give."""
    claim_turn(batch)
    if len(upload.content) <= SMALL_FILE:
        _run(batch, upload, skip_bad_rows)
        return
    batch.league = League.objects.get(pk=batch.league_id)  # the thread's own
    threading.Thread(
        target=_run_apart, args=(batch, upload, skip_bad_rows), name="import", daemon=True
    ).start()


def _run(batch: ImportBatch, upload: Upload, skip_bad_rows: bool) -> None:
    try:
        run_import(batch, bytes(upload.content), upload.answers, skip_bad_rows)
    except (ValidationError, Unreadable):
        _report(upload, "Nothing was saved: something below needs your answer first.")
    except Conflict as conflict:
        _report(upload, str(conflict))


def _run_apart(batch: ImportBatch, upload: Upload, skip_bad_rows: bool) -> None:
    try:
        _run(batch, upload, skip_bad_rows)
    except Exception:
        logger.exception("Import %s failed.", batch.pk)
        _report(upload, "The import failed, and nothing was saved. Try again.")
    finally:
        connection.close()


def _report(upload: Upload, trouble: str) -> None:
    Upload.objects.filter(pk=upload.pk).update(trouble=trouble)
