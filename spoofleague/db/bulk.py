"""Updating rows by the thousand. The ORM's fastest way takes several times as long."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


def update_many(
    model: type[Model], names: Sequence[str], rows: Iterable[Mapping[str, Any]]
) -> None:
    """Give each row, found by its "id", its own values of the fields named."""
    update = BulkUpdate(model, names)
    update.run([update.prepare(row) for row in rows])


class BulkUpdate:
    """`update_many` in two parts. Preparing is the slower, and needs no lock."""

    def __init__(self, model: type[Model], names: Sequence[str]) -> None:
        self.connection = connections[DEFAULT_DB_ALIAS]
        self.table = model._meta.db_table
        self.fields = [field for field in model._meta.fields if field.name in names]

    def prepare(self, row: Mapping[str, Any]) -> list[Any]:
        values = (f.get_db_prep_save(row[f.name], self.connection) for f in self.fields)
        return [*values, row["id"]]

    def run(self, prepared: Sequence[list[Any]]) -> None:
        changes = ", ".join(f'"{field.column}" = %s' for field in self.fields)
        with self.connection.cursor() as cursor:
            cursor.executemany(f"UPDATE {self.table} SET {changes} WHERE id = %s", prepared)
