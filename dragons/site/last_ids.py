"""The last id that each table gave out, kept through copies and migrations.

Battles name players and heroes by id, so a newcomer who got one would take another's seats.
"""

from typing import Any

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import Model

_before: list[tuple[int, str]] = []


def last_id(model: type[Model], database: Database) -> int:
    table = model._meta.db_table
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)"
            cursor.execute(query, [table, model._meta.pk.column])
        return int(cursor.fetchone()[0] or 0)


def set_last_id(model: type[Model], database: Database, last: int) -> None:
    table = model._meta.db_table
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        elif last:
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [table, model._meta.pk.column, last])


def note(using: str, **signal: Any) -> None:
    """SQLite alters a table by copying it, and forgets the ids that its deleted rows had."""
    database = connections[using]
    _before.clear()
    if database.vendor == "sqlite" and database.introspection.table_names():
        with database.cursor() as cursor:
            _before.extend(cursor.execute("SELECT seq, name FROM sqlite_sequence"))


def put_back(using: str, **signal: Any) -> None:
    with connections[using].cursor() as cursor:
        for last in _before:
            cursor.execute("UPDATE sqlite_sequence SET seq = max(seq, %s) WHERE name = %s", last)
