"""Writing rows by the thousand, in one prepared statement.

On SQLite this is several times faster than the ORM's bulk writes: `benchmarks.bulk` compares them.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

Row = Mapping[str, Any]  # values by attribute, as `vars` of an instance has them


def insert_many(model: type[Model], rows: Iterable[Row]) -> None:
    """A field that a row leaves out takes its default."""
    fields = [field for field in model._meta.fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    places = ", ".join("%s" for _ in fields)
    _run(f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({places})", fields, rows)


def update_many(model: type[Model], names: Sequence[str], rows: Iterable[Row]) -> None:
    """Give each row, found by its "id", its own values of the fields named."""
    fields = [field for field in model._meta.fields if field.name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s"
    _run(sql, [*fields, model._meta.pk], rows)


def _run(sql: str, fields: Sequence["Field[Any, Any]"], rows: Iterable[Row]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]

    def value(field: "Field[Any, Any]", row: Row) -> Any:
        given = row[field.attname] if field.attname in row else field.get_default()
        return field.get_db_prep_save(given, connection)

    with connection.cursor() as cursor:
        cursor.executemany(sql, [[value(field, row) for field in fields] for row in rows])
