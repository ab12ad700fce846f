"""Plain SQL for the few statements on a live battle's path.

Building a query costs the ORM ten times what running it costs the database, and a duel's start
and finish would outweigh all of its rounds. Rows here are still model instances, of plain
columns only. No signals are sent.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model

M = TypeVar("M", bound=Model)


def run(sql: str, *values: Any) -> int:
    """The number of rows that a statement changed."""
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return int(cursor.rowcount)


def run_each(sql: str, rows: Iterable[Sequence[Any]]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(sql, list(rows))


def _marks(count: int) -> str:
    return f"({', '.join(['%s'] * count)})"


@cache
def _layout(model: type[Model]) -> tuple[str, str, list[str]]:
    """A model's table, key column and columns."""
    meta = model._meta
    return meta.db_table, meta.pk.attname, [field.attname for field in meta.concrete_fields]


def lock(model: type[M], keys: Sequence[int], **related: str) -> dict[int, M]:
    """The rows with these keys, locked in order. Each of `related` is a subquery to read too."""
    table, key, columns = _layout(model)
    selected = ", ".join([*columns, *(f"({sql})" for sql in related.values())])
    locking = " FOR NO KEY UPDATE" if connection.features.has_select_for_update else ""
    sql = f"SELECT {selected} FROM {table} WHERE {key} IN {_marks(len(keys))} ORDER BY {key}"
    with connection.cursor() as cursor:
        cursor.execute(sql + locking, keys)
        found = cursor.fetchall()
    rows = [model.from_db(connection.alias, columns, values[: len(columns)]) for values in found]
    for row, values in zip(rows, found, strict=True):
        vars(row).update(zip(related, values[len(columns) :], strict=True))
    return {row.pk: row for row in rows}


def insert(model: type[Model], columns: Sequence[str], rows: Sequence[Any], then: str = "") -> int:
    """Insert rows of values, and give the number stored. `then` may be an ON CONFLICT clause."""
    values = ", ".join([_marks(len(columns))] * len(rows))
    sql = f"INSERT INTO {_layout(model)[0]} ({', '.join(columns)}) VALUES {values} {then}"
    return run(sql, *chain.from_iterable(rows)) if rows else 0


def create(row: Model) -> None:
    """Insert a model instance, and give it its key."""
    table, key, columns = _layout(type(row))
    columns = [column for column in columns if column != key]
    sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES {_marks(len(columns))}"
    with connection.cursor() as cursor:
        cursor.execute(f"{sql} RETURNING {key}", [getattr(row, column) for column in columns])
        [(row.pk,)] = cursor.fetchall()
    row._state.adding, row._state.db = False, connection.alias


def update(model: type[M], rows: Iterable[M], columns: Sequence[str]) -> None:
    table, key, _ = _layout(model)
    sql = f"UPDATE {table} SET {', '.join(f'{c} = %s' for c in columns)} WHERE {key} = %s"
    run_each(sql, ([getattr(row, c) for c in (*columns, key)] for row in rows))
