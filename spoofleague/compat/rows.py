"""`spoofleague.rows`: plain SQL in, models out."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

Row = TypeVar("Row", bound=Model)
NEED_ADAPTING = {"DateField", "DateTimeField", "JSONField", "UUIDField"}


def select(sql: str, params: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    connection = connections[DEFAULT_DB_ALIAS]

    def adapt(value: Any) -> Any:
        if isinstance(value, datetime):
            return connection.ops.adapt_datetimefield_value(value)
        return value.hex if isinstance(value, UUID) else value

    with connection.cursor() as cursor:
        cursor.execute(sql, [adapt(value) for value in params])
        return cursor.fetchall()


def columns(model: type[Model]) -> str:
    """All of a model's columns, in the order that `reader` expects them."""
    meta = model._meta
    return ", ".join(f'{meta.db_table}."{field.column}"' for field in meta.concrete_fields)


@cache
def reader(model: type[Row]) -> Callable[[Sequence[Any]], Row]:
    """Makes a model from the values of its columns, converted as the ORM would."""
    connection, meta = connections[DEFAULT_DB_ALIAS], model._meta
    names = [field.attname for field in meta.concrete_fields]
    cols = [field.get_col(meta.db_table) for field in meta.concrete_fields]
    converters = [
        (place, convert, col)
        for place, col in enumerate(cols)
        for convert in connection.ops.get_db_converters(col) + col.get_db_converters(connection)
    ]

    def read(row: Sequence[Any]) -> Row:
        values = list(row)
        for place, convert, col in converters:
            values[place] = convert(values[place], col, connection)
        return model.from_db(DEFAULT_DB_ALIAS, names, values)

    return read


def where(model: type[Row], clauses: str, params: Sequence[Any]) -> list[Row]:
    return [reader(model)(row) for row in select(f"{_select_all(model)} WHERE {clauses}", params)]


@cache
def _select_all(model: Any) -> str:
    return f"SELECT {columns(model)} FROM {model._meta.db_table}"


class Insert:
    """New rows, each with every column but the id, as `vars` of an instance has.

    The slow part is done when this is made, which need not be under a lock.
    """

    def __init__(self, model: type[Model], rows: Sequence[Mapping[str, Any]]) -> None:
        self.connection = connection = connections[DEFAULT_DB_ALIAS]
        self.sql, self.places, fields = _insert_into(model)
        # A field that the model has gained since the caller was written takes its default.
        defaults = {field.attname: field.get_default() for field in model._meta.fields}
        rows = [{**defaults, **row} for row in rows]
        self.values = [
            [adapt(row[name], connection) if adapt else row[name] for name, adapt in fields]
            for row in rows
        ]

    def run(self) -> None:
        with self.connection.cursor() as cursor:
            cursor.executemany(self.sql + self.places, self.values)


@cache
def _insert_into(model: Any) -> tuple[str, str, list[tuple[str, Any]]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    names = ", ".join(f'"{field.column}"' for field in fields)
    adapters = [
        (f.attname, f.get_db_prep_save if f.get_internal_type() in NEED_ADAPTING else None)
        for f in fields
    ]
    places = f"({', '.join(['%s'] * len(fields))})"
    return f"INSERT INTO {model._meta.db_table} ({names}) VALUES ", places, adapters


def insert(*instances: Model) -> None:
    """Save a few new rows of one model, in one statement. A single one is given its id."""
    new = Insert(type(instances[0]), [vars(instance) for instance in instances])
    places = ", ".join([new.places] * len(instances))
    ids = select(f"{new.sql}{places} RETURNING id", [value for row in new.values for value in row])
    if len(instances) == 1:
        instances[0].pk = ids[0][0]
        instances[0]._state.adding, instances[0]._state.db = False, DEFAULT_DB_ALIAS


def update(model: Any, names: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> None:
    """Give each row, found by its "id", its own values of these fields."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields = [model._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = [
        [*(field.get_db_prep_save(row[field.name], connection) for field in fields), row["id"]]
        for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s", values)
