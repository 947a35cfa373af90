"""Slow jobs run on threads, so that their task returns at once: its worker has leagues to crown.

Nothing queues here. A job that finds no thread is still a row, which its task finds next time.
"""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

logger = logging.getLogger(__name__)

_running: Counter[Callable[..., None]] = Counter()
_counting = threading.Lock()


def in_background(job: Callable[..., None], *arguments: Any, at_most: int = 1) -> None:
    """Start the job on a new thread, unless it already has `at_most` in this process."""

    def work() -> None:
        try:
            with failure_logged(f"The job {job.__qualname__} failed."):
                job(*arguments)
        finally:
            with _counting:
                _running[job] -= 1
                if not _running[job]:
                    del _running[job]
            connection.close()

    with _counting:
        if _running[job] < at_most:
            threading.Thread(target=work, name="background", daemon=True).start()
            _running[job] += 1


@contextmanager
def failure_logged(message: str) -> Iterator[None]:
    """For one piece of work among several, so that its failure stops no other."""
    try:
        yield
    except Exception:
        logger.exception(message)
