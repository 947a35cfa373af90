"""Slow jobs run in threads, and their task returns at once: its worker has leagues to crown."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

logger = logging.getLogger(__name__)

_THREADS = ThreadPoolExecutor(4, "job")  # well short of the connections in PostgreSQL's pool


def in_background(job: Callable[..., None], *arguments: int) -> None:
    _THREADS.submit(_work, job, *arguments)


def _work(job: Callable[..., None], *arguments: int) -> None:
    try:
        job(*arguments)
    except Exception:
        logger.exception("The job %s failed.", job.__name__)
    finally:
        connection.close()
