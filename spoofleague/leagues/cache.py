"""What is the same for all of a league's members, worked out once for each version and day.

Values are shared between threads as they are: read them, and never change them.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import date
from typing import Any, TypeVar

from django.utils.translation import get_language

from spoofleague.db import snapshots
from spoofleague.leagues.models import League

Value = TypeVar("Value")

MOST_LEAGUES = 64  # the one that was read longest ago makes room
MOST_ENTRIES = 100  # for a league. Any more are worked out each time.
_MISSING: Any = object()


@dataclass
class _Entry:
    value: Any = _MISSING
    lock: threading.Lock = field(default_factory=threading.Lock)  # held while it is worked out


@dataclass
class _Shelf:
    """All that is kept for one league."""

    version: int
    day: date
    snapshot: int  # the first that read this version
    entries: dict[tuple[str, str | None], _Entry] = field(default_factory=dict)


_shelves: OrderedDict[int, _Shelf] = OrderedDict()
_shelves_lock = threading.Lock()
_is_working = ContextVar("is_working", default=False)


def cached(league: League, what: str, work_out: Callable[[], Value]) -> Value:
    """The first to ask works it out, and the others wait. If that fails, the next one tries.

    The value must not depend on the viewer, and `what` must not be for a visitor to choose.
    """
    entry = _entry_for(league, what)
    if entry is None:
        return work_out()
    if entry.value is _MISSING:
        # A thread that holds one entry's lock never waits for another's, so none can deadlock.
        if not entry.lock.acquire(blocking=not _is_working.get()):
            return work_out()
        token = _is_working.set(True)
        try:
            if entry.value is _MISSING:
                entry.value = work_out()
        finally:
            _is_working.reset(token)
            entry.lock.release()
    return entry.value


def clear() -> None:
    with _shelves_lock:
        _shelves.clear()


def _entry_for(league: League, what: str) -> _Entry | None:
    """Only in the snapshot that read the league is all that is read sure to be of its version."""
    snapshot = snapshots.current()
    if snapshot is None or snapshot != league.read_in:
        return None
    key, today = (what, get_language()), league.today
    with _shelves_lock:
        shelf = _shelves.get(league.pk)
        # A slow reader must not push out a newer version. A restored backup's must get in.
        if shelf and league.version < shelf.version and snapshot < shelf.snapshot:
            return None
        if shelf is None or (shelf.version, shelf.day) != (league.version, today):
            shelf = _shelves[league.pk] = _Shelf(league.version, today, snapshot)
        _shelves.move_to_end(league.pk)
        if len(_shelves) > MOST_LEAGUES:
            _shelves.popitem(last=False)
        if key not in shelf.entries and len(shelf.entries) < MOST_ENTRIES:
            shelf.entries[key] = _Entry()
        return shelf.entries.get(key)
