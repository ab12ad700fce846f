"""SQLite alters a table by copying it, and forgets the ids that its deleted rows had.

Battles name players and heroes by id, so a newcomer who got one would take another's seats.
"""

from typing import Any

from django.db import connections

_before: list[tuple[int, str]] = []


def note(using: str, **signal: Any) -> None:
    database = connections[using]
    _before.clear()
    if database.vendor == "sqlite" and database.introspection.table_names():
        with database.cursor() as cursor:
            _before.extend(cursor.execute("SELECT seq, name FROM sqlite_sequence"))


def put_back(using: str, **signal: Any) -> None:
    with connections[using].cursor() as cursor:
        for last in _before:
            cursor.execute("UPDATE sqlite_sequence SET seq = max(seq, %s) WHERE name = %s", last)
