"""Reading one moment of the database, while writers carry on."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection

# Not `atomic`, which on SQLite begins with the write lock.
_BEGIN = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY",
}
_open = ContextVar("open", default=False)


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees the same moment. Inside a transaction, that decides what is seen."""
    if connection.in_atomic_block or _open.get():
        yield
        return
    _begin()
    try:
        yield
    finally:
        _end()


@contextmanager
def snapshot_paused() -> Iterator[None]:
    """For a reader that has to write. What it reads afterwards is a later moment."""
    if not _open.get():
        yield
        return
    _end()
    yield
    _begin()


def _begin() -> None:
    connection.ensure_connection()
    with connection.wrap_database_errors:
        connection.connection.execute(_BEGIN[connection.vendor])
    _open.set(True)


def _end() -> None:
    _open.set(False)
    connection.commit()
