"""Reading and writing rows without building a query each time, for the paths where speed counts.

Building a query costs the ORM several times what running it costs the database. Values are
converted as the ORM would. No signal is sent, and a deletion does not cascade.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cache, wraps
from itertools import chain
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.db import connections
from django.db.models import DateTimeField, Expression, Field, Model, QuerySet, UUIDField

P = ParamSpec("P")
R = TypeVar("R")

ROWS_PER_INSERT = 500
FIELDS: dict[type, "Field[Any, Any]"] = {UUID: UUIDField(), datetime: DateTimeField()}


class _Argument(Expression):
    """Stands for an argument while a query is compiled."""

    def __init__(self, index: int) -> None:
        super().__init__(Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


def prepared(build: Callable[P, QuerySet[Any, R]]) -> Callable[P, list[R]]:
    """Compile a function's query once for each connection. Its arguments are values to compare."""

    @wraps(build)
    def run(*args: P.args, **kwargs: P.kwargs) -> list[R]:
        database = connections["default"]
        known = vars(database).setdefault("prepared_queries", {})
        if (key := (build, len(args))) not in known:
            query: Any = build(*map(_Argument, range(len(args))))  # type: ignore[call-arg, arg-type]
            compiler = query.query.get_compiler(connection=database)
            known[key] = query, compiler, *compiler.as_sql()
            converters = compiler.get_converters([column for column, *_ in compiler.select])
            compiler.get_converters = lambda columns: converters
            query.query.get_compiler = lambda *args, **kwargs: compiler
        query, compiler, sql, template = known[key]
        given = [
            FIELDS[type(a)].get_db_prep_value(a, database) if type(a) in FIELDS else a for a in args
        ]
        values = [given[v.index] if type(v) is _Argument else v for v in template]
        compiler.as_sql = lambda: (sql, values)
        return list(query._iterable_class(query))

    return run


def execute(statement: str, values: Sequence[Any]) -> int:
    """The number of rows that it changed."""
    with connections["default"].cursor() as cursor:
        cursor.execute(statement, values)
        return int(cursor.rowcount)


def marks(count: int) -> str:
    return f"({', '.join(['%s'] * count)})"


def insert(model: type[Model], columns: Sequence[str], rows: Sequence[Any], then: str = "") -> int:
    """Insert rows of values as the database takes them. `then` may be an ON CONFLICT clause."""
    stored = 0
    for at in range(0, len(rows), ROWS_PER_INSERT):
        some = rows[at : at + ROWS_PER_INSERT]
        stored += execute(
            f"{_insert(model, columns, len(some))} {then}", [*chain.from_iterable(some)]
        )
    return stored


def create(rows: Sequence[Model], then: str = "") -> int:
    """Insert instances of one model. Those that have no key are given one."""
    if not rows:
        return 0
    model, columns = type(rows[0]), _columns(type(rows[0]))
    keyed = [_values(row, columns) for row in rows if row.pk is not None]
    stored = insert(model, columns, keyed, then)
    if fresh := [row for row in rows if row.pk is None]:
        key = model._meta.pk.attname
        columns = tuple(column for column in columns if column != key)
        with connections["default"].cursor() as cursor:
            values = [value for row in fresh for value in _values(row, columns)]
            cursor.execute(f"{_insert(model, columns, len(fresh))} RETURNING {key}", values)
            for row, (pk,) in zip(fresh, sorted(cursor.fetchall()), strict=True):
                row.pk = pk
    for row in rows:
        row._state.adding, row._state.db = False, "default"
    return stored + len(fresh)


def save(rows: Sequence[Model], columns: Sequence[str]) -> None:
    """Write these columns of instances of one model."""
    if rows and columns:
        meta = rows[0]._meta
        changes = ", ".join(f'"{column}" = %s' for column in columns)
        statement = f'UPDATE {meta.db_table} SET {changes} WHERE "{meta.pk.attname}" = %s'
        with connections["default"].cursor() as cursor:
            cursor.executemany(statement, [_values(r, (*columns, meta.pk.attname)) for r in rows])


def change(row: Model, **values: Any) -> None:
    """Set these columns of one instance, and write them."""
    vars(row).update(values)
    save([row], tuple(values))


def delete(model: type[Model], ids: Sequence[int]) -> None:
    if ids:
        execute(f"DELETE FROM {model._meta.db_table} WHERE id IN {marks(len(ids))}", ids)


def add_up(model: type[Model], keys: Sequence[str], total: str, rows: Sequence[Any]) -> None:
    """Add each row's last value to the `total` of the row with its keys, made if need be."""
    table = model._meta.db_table
    add = f"{total} = {table}.{total} + excluded.{total}"
    insert(
        model, (*keys, total), sorted(rows), f"ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {add}"
    )


def _insert(model: type[Model], columns: Sequence[str], count: int) -> str:
    names, values = '", "'.join(columns), ", ".join([marks(len(columns))] * count)
    return f'INSERT INTO {model._meta.db_table} ("{names}") VALUES {values}'


@cache
def _columns(model: type[Model]) -> tuple[str, ...]:
    return tuple(field.attname for field in model._meta.concrete_fields)


@cache
def _converted(model: type[Model]) -> dict[str, Any]:
    """The fields whose values the database holds in another form."""
    database = connections["default"]
    return {
        field.attname: field
        for field in model._meta.concrete_fields
        if database.ops.get_db_converters(column := field.get_col("table"))
        or column.get_db_converters(database)
    }


def _values(row: Model, columns: Iterable[str]) -> list[Any]:
    held, converted, database = vars(row), _converted(type(row)), connections["default"]
    return [
        converted[c].get_db_prep_save(held[c], database) if c in converted else held[c]
        for c in columns
    ]
