"""Requests that take seconds. A few run at once, so that there are threads left to log games."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from spoofleague.web.refusals import Busy

# In each web process. One league can never take the last turn.
_MOST_AT_ONCE = 3
_MOST_A_LEAGUE = 2

_running: Counter[int] = Counter()
_counting = threading.Lock()


@contextmanager
def heavy_work(league_id: int) -> Iterator[None]:
    """Take a turn, or refuse at once: a request that waited would hold a thread."""
    with _counting:
        if _running.total() >= _MOST_AT_ONCE or _running[league_id] >= _MOST_A_LEAGUE:
            raise Busy
        _running[league_id] += 1
    try:
        yield
    finally:
        with _counting:
            _running[league_id] -= 1
            if not _running[league_id]:
                del _running[league_id]
