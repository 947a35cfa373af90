"""Reading one moment of the database, while writers carry on."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count

from django.db import connection

# Not `atomic`, which on SQLite begins with the write lock.
_BEGIN = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY",
}
_open = ContextVar("open", default=False)
_number: ContextVar[int | None] = ContextVar("number", default=None)
_numbers = count(1)


def current() -> int | None:
    """The open snapshot's number: a later one's is higher. None wherever a write may be seen."""
    return None if _in_transaction() else _number.get()


def _in_transaction() -> bool:
    return connection.in_atomic_block


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees the same moment. Inside a transaction, that decides what is seen."""
    if _number.get():
        yield
        return
    is_own = not connection.in_atomic_block
    if is_own:
        _begin()
    _number.set(next(_numbers))
    try:
        yield
    finally:
        _number.set(None)
        if is_own:
            _end()


@contextmanager
def snapshot_paused() -> Iterator[None]:
    """For a reader that has to write. What it reads afterwards is a later moment."""
    if not _open.get():
        yield
        return
    _number.set(None)
    _end()
    yield
    _begin()
    _number.set(next(_numbers))


def _begin() -> None:
    connection.ensure_connection()
    with connection.wrap_database_errors:
        connection.connection.execute(_BEGIN[connection.vendor])
    _open.set(True)


def _end() -> None:
    _open.set(False)
    connection.commit()
