"""The time by which battles run: the database's, so that every machine agrees on it."""

import time

from django.db import connection

_offset = time.time() - time.monotonic()


def now() -> float:
    """Unix seconds. It follows a change to the system's clock only in `synchronize`."""
    return time.monotonic() + _offset


def synchronize() -> None:
    """Go by the database's clock, unless the difference is within the time that asking took."""
    global _offset
    asked = time.monotonic()
    true = _database_time()
    _offset = min(max(_offset, true - time.monotonic()), true - asked)


def _database_time() -> float:
    if connection.vendor == "sqlite":
        return time.time()
    with connection.cursor() as cursor:
        cursor.execute("SELECT extract(epoch FROM clock_timestamp())")
        return float(cursor.fetchone()[0])
