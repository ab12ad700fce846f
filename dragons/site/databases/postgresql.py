"""Time-outs on both ends of every connection to PostgreSQL."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import psycopg
from django.db.backends.base.base import BaseDatabaseWrapper as Database

SERVER_SECONDS = 5
COMMAND_SECONDS = 600  # A migration or a restore may rightly take long.
SLACK_SECONDS = 2  # So that a database that is alive gives its own reason first.

logger = logging.getLogger(__name__)
_patience = COMMAND_SECONDS


def configuration() -> dict[str, Any]:
    options = {"connect_timeout": SERVER_SECONDS, "keepalives_idle": 30, "keepalives_interval": 3}
    return {"CONN_HEALTH_CHECKS": True, "OPTIONS": options}


@contextmanager
def serving() -> Iterator[None]:
    global _patience
    _patience = SERVER_SECONDS
    try:
        yield
    finally:
        _patience = COMMAND_SECONDS


def guard(database: Database) -> None:
    session = database.connection
    session.wait = partial(_wait, session)
    # These free the locks of a process that froze, or of a machine that lost power.
    with database.cursor() as cursor:
        cursor.execute(
            f"SET statement_timeout = '{_patience}s';"
            f"SET idle_in_transaction_session_timeout = '{2 * _patience}s';"
            "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 3"
        )


def _wait(session: psycopg.Connection[Any], operation: Any, **options: Any) -> Any:
    """psycopg's own, with a limit. A frozen database's machine still answers keepalives."""
    seconds = _patience + SLACK_SECONDS
    try:
        return psycopg.Connection.wait(session, operation, **{"timeout": seconds} | options)
    except psycopg.OperationalError:
        if session.info.transaction_status != psycopg.pq.TransactionStatus.ACTIVE:
            raise
        session.close()
        # Logged here, since Django's health check would swallow it and connect again.
        logger.error(reason := f"PostgreSQL gave no answer in {seconds} seconds")
        raise psycopg.OperationalError(reason) from None
