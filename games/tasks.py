"""Imports are slow, so each task returns at once: its worker may have leagues to crown."""

import logging
import threading
from collections.abc import Callable

from celery import shared_task
from django.db import connection

from games.importing import clearing
from games.importing.previewing import import_queued, queued_uploads

logger = logging.getLogger(__name__)


@shared_task
def start_imports() -> None:
    for upload_id in queued_uploads().values_list("pk", flat=True):
        _in_a_thread(import_queued, upload_id)


@shared_task
def start_clearing_imports() -> None:
    _in_a_thread(clearing.clear_stale_imports)


def _in_a_thread(work: Callable[..., None], *arguments: int) -> None:
    def run() -> None:
        try:
            work(*arguments)
        except Exception:
            logger.exception("Work on an import failed.")
        finally:
            connection.close()

    threading.Thread(target=run, name="import", daemon=True).start()
