"""What each kind of database needs, so that it neither loses a move nor hangs the game."""

from contextlib import AbstractContextManager
from typing import Any

from django.db import connection as default
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from dragons.site.databases import postgresql, sqlite


def configure(database: dict[str, Any]) -> dict[str, Any]:
    """An entry of DATABASES with the game's options, under any that the host has given."""
    is_sqlite = database["ENGINE"].endswith("sqlite3")
    own = sqlite.configuration() if is_sqlite else postgresql.configuration()
    options = own["OPTIONS"] | database.get("OPTIONS", {})
    return database | own | {"CONN_MAX_AGE": None, "OPTIONS": options}


def guard(connection: Database, **signal: Any) -> None:
    """Hears of every new connection."""
    (sqlite if connection.vendor == "sqlite" else postgresql).guard(connection)


def serving() -> AbstractContextManager[None]:
    """Meanwhile, this process is a server."""
    return sqlite.serving() if default.vendor == "sqlite" else postgresql.serving()
