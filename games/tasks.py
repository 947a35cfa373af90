"""Imports are slow, so each task returns at once: its worker may have leagues to crown."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from celery import shared_task
from django.db import connection

from games.importing import clearing
from games.importing.previewing import import_queued, queued_uploads

logger = logging.getLogger(__name__)
_THREADS = ThreadPoolExecutor(4, "import")  # well short of the connections in PostgreSQL's pool


@shared_task
def start_imports() -> None:
    for upload_id in queued_uploads():
        _THREADS.submit(_work, import_queued, upload_id)


@shared_task
def start_clearing_imports() -> None:
    _THREADS.submit(_work, clearing.clear_stale_imports)


def _work(job: Callable[..., None], *arguments: int) -> None:
    try:
        job(*arguments)
    except Exception:
        logger.exception("Work on an import failed.")
    finally:
        connection.close()
