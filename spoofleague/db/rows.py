"""Models from plain SQL, for the queries that every request runs.

The ORM takes several times as long to write such a query as to run it and build its models.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


def select(models: Sequence[type[Model]], source: str, params: Sequence[Any]) -> list[list[Any]]:
    """One of each of `models` for each row. `source` is all that comes after FROM."""
    readers = [_reader_of(model) for model in models]
    columns = ", ".join(reader.columns for reader in readers)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(f"SELECT {columns} FROM {source}", params)
        rows = [iter(row) for row in cursor.fetchall()]
    return [[reader.read(values) for reader in readers] for values in rows]


class _Reader:
    def __init__(self, model: type[Model]) -> None:
        table, fields = model._meta.db_table, model._meta.concrete_fields
        self.model, self.names = model, [field.attname for field in fields]
        self.columns = ", ".join(f'"{table}"."{field.column}"' for field in fields)
        self.connection = db = connections[DEFAULT_DB_ALIAS]
        self.converters = [
            (column, db.ops.get_db_converters(column) + column.get_db_converters(db))
            for column in (field.get_col(table) for field in fields)
        ]

    def read(self, row: Iterator[Any]) -> Model:
        """Takes its own columns from the row, and leaves the rest."""
        values = []
        for column, converters in self.converters:
            value = next(row)
            for convert in converters:
                value = convert(value, column, self.connection)
            values.append(value)
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, values)


@cache
def _reader_of(model: type[Model]) -> _Reader:
    return _Reader(model)
