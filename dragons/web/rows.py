"""Reading and writing rows without building a query each time, for the paths where speed counts.

Building a query costs the ORM several times what running it costs the database. Values are
converted as the ORM would. No signal is sent, and a deletion does not cascade.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cache, lru_cache, wraps
from itertools import chain
from operator import itemgetter
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.db import connections
from django.db.models import DateTimeField, Expression, Field, Model, QuerySet, UUIDField
from django.db.models.query import (
    FlatValuesListIterable,
    ModelIterable,
    ValuesIterable,
    ValuesListIterable,
    get_related_populators,
)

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


class _Query:
    """A compiled query, and what makes its results of the rows that it gives."""

    def __init__(self, query: Any, database: Any) -> None:
        compiler = query.query.get_compiler(connection=database)
        self.sql, self.template = compiler.as_sql()
        select, self.width = compiler.select, compiler.col_count
        self.converters = compiler.get_converters([column for column, *_ in select])
        self.convert = compiler.apply_converters
        self.make: Callable[[Any], Any] = tuple
        if query._iterable_class is FlatValuesListIterable:
            self.make = itemgetter(0)
        elif query._iterable_class is ModelIterable:
            self.model, own = query.model, compiler.klass_info["select_fields"]
            self.own = slice(own[0], own[-1] + 1)
            self.names = [column.target.attname for column, *_ in select[self.own]]
            self.related = get_related_populators(compiler.klass_info, select, "default")  # type: ignore[call-arg]
            self.annotations, self.make = compiler.annotation_col_map, self._instance
        elif query._iterable_class is ValuesIterable:
            names = list(query.query.selected)
            self.make = lambda row: dict(zip(names, row, strict=True))
        elif query._iterable_class is not ValuesListIterable:
            raise TypeError("A prepared query cannot give named tuples.")

    def _instance(self, row: Any) -> Any:
        instance = self.model.from_db("default", self.names, row[self.own])
        for related in self.related:
            related.populate(row, instance)
        for name, column in self.annotations.items():
            setattr(instance, name, row[column])
        return instance

    def run(self, database: Any, args: Sequence[Any]) -> list[Any]:
        given = [
            FIELDS[type(a)].get_db_prep_value(a, database) if type(a) in FIELDS else a for a in args
        ]
        values = [given[v.index] if type(v) is _Argument else v for v in self.template]
        found = [row[: self.width] for row in _fetch(database, self.sql, values)]
        return list(
            map(self.make, self.convert(found, self.converters) if self.converters else found)
        )


def prepared(build: Callable[P, QuerySet[Any, R]]) -> Callable[P, list[R]]:
    """Compile a function's query once for each connection. Its arguments are values to compare."""

    @wraps(build)
    def run(*args: P.args, **kwargs: P.kwargs) -> list[R]:
        database = connections["default"]
        known: dict[object, _Query] = vars(database).setdefault("prepared_queries", {})
        if (key := (build, len(args))) not in known:
            query = build(*map(_Argument, range(len(args))))  # type: ignore[call-arg, arg-type]
            known[key] = _Query(query, database)
        return known[key].run(database, args)

    return run


def _cursor(database: Any) -> Any:
    """One for as long as its connection lasts, since making one costs as much as a statement."""
    database.close_if_health_check_failed()
    state = database.connection, database.force_debug_cursor
    if not state[0] or vars(database).get("cursor_state") != state:
        database.kept_cursor = database.cursor()
        database.cursor_state = database.connection, database.force_debug_cursor
    return database.kept_cursor


def _fetch(database: Any, statement: str, values: Sequence[Any]) -> list[Any]:
    (cursor := _cursor(database)).execute(statement, values)
    with database.wrap_database_errors:
        return list(cursor.cursor.fetchall())


def fetch(statement: str, values: Sequence[Any]) -> list[Any]:
    return _fetch(connections["default"], statement, values)


def execute(statement: str, values: Sequence[Any]) -> int:
    """The number of rows that it changed."""
    (cursor := _cursor(connections["default"])).execute(statement, values)
    return int(cursor.cursor.rowcount)


def marks(count: int) -> str:
    return f"({', '.join(['%s'] * count)})"


def insert(model: type[Model], columns: Sequence[str], rows: Sequence[Any], then: str = "") -> int:
    """Insert rows of values as the database takes them. `then` may be an ON CONFLICT clause."""
    stored = 0
    for at in range(0, len(rows), ROWS_PER_INSERT):
        some = rows[at : at + ROWS_PER_INSERT]
        stored += execute(
            f"{_insert(model, tuple(columns), len(some))} {then}", [*chain.from_iterable(some)]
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
        values = [value for row in fresh for value in _values(row, columns)]
        keys = fetch(f"{_insert(model, columns, len(fresh))} RETURNING {key}", values)
        for row, (pk,) in zip(fresh, sorted(keys), strict=True):
            row.pk = pk
    for row in rows:
        row._state.adding, row._state.db = False, "default"
    return stored + len(fresh)


def save(rows: Sequence[Model], columns: Sequence[str]) -> None:
    """Write these columns of instances of one model."""
    if rows and columns:
        statement, filled = _update(type(rows[0]), tuple(columns))
        for row in rows:
            execute(statement, _values(row, filled))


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


@lru_cache(maxsize=512)
def _insert(model: type[Model], columns: tuple[str, ...], count: int) -> str:
    names, values = '", "'.join(columns), ", ".join([marks(len(columns))] * count)
    return f'INSERT INTO {model._meta.db_table} ("{names}") VALUES {values}'


@lru_cache(maxsize=512)
def _update(model: type[Model], columns: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """The statement, and the columns whose values it takes."""
    key, changes = model._meta.pk.attname, ", ".join(f'"{column}" = %s' for column in columns)
    return f'UPDATE {model._meta.db_table} SET {changes} WHERE "{key}" = %s', (*columns, key)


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
    held, converted = vars(row), _converted(type(row))
    return [
        converted[c].get_db_prep_save(held[c], connections["default"])
        if c in converted
        else held[c]
        for c in columns
    ]
