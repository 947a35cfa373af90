"""Updating rows by the thousand. `benchmarks.bulk` compares this with the ORM."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


def update_many(
    model: type[Model], names: Sequence[str], rows: Iterable[Mapping[str, Any]]
) -> None:
    """Give each row, found by its "id", its own values of the fields named."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in model._meta.fields if field.name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = [
        [*(field.get_db_prep_save(row[field.name], connection) for field in fields), row["id"]]
        for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s", values)
