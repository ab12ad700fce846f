"""Who may use a world at once. The locks die with their process, so none is ever left behind."""

import logging
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from enum import IntEnum

from django.conf import settings
from django.db import Error, connection
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from filelock import FileLock, Timeout

CHECK_SECONDS = 2
TRIES = 10
SECOND_SERVER = (
    "Another process is using this world. Several servers can share one only through "
    "PostgreSQL and Redis: give every one of them DATABASE_URL and REDIS_URL."
)

logger = logging.getLogger(__name__)


class Lock(IntEnum):
    """A file beside a SQLite database, or the key of one of PostgreSQL's advisory locks."""

    SERVER = 0x44524701
    SETUP = 0x44524702


def _take(session: Database, lock: Lock, *, shared: bool = False, wait: bool = False) -> bool:
    function = f"pg{'' if wait else '_try'}_advisory_lock{'_shared' if shared else ''}"
    with session.cursor() as cursor:
        # A connection that has just closed or broken holds its locks a moment longer.
        for _ in range(TRIES):
            cursor.execute(f"SELECT {function}(%s)", [lock.value])
            if wait or cursor.fetchone()[0]:
                return True
            time.sleep(CHECK_SECONDS / TRIES)
    return False


@contextmanager
def _holding(database: Database, lock: Lock, refusal: str = "") -> Iterator[None]:
    """Wait for the lock, or given a refusal, exit with that if it is taken."""
    with ExitStack() as held:
        if database.vendor == "postgresql":
            session = database.copy()
            held.callback(session.close)
            if not _take(session, lock, wait=not refusal):
                raise SystemExit(refusal)
        else:
            path = f"{database.settings_dict['NAME']}.{lock.name.lower()}.lock"
            try:
                held.enter_context(FileLock(path, 0 if refusal else -1, thread_local=False))
            except Timeout:
                raise SystemExit(refusal) from None
        yield


def setting_up(database: Database) -> AbstractContextManager[None]:
    """Take a turn at creating, migrating or replacing the world."""
    return _holding(database, Lock.SETUP)


def alone(database: Database, purpose: str) -> AbstractContextManager[None]:
    """Keep servers out, and refuse if one is in."""
    refusal = f"A server is running on this world. Stop it before you {purpose}."
    return _holding(database, Lock.SERVER, refusal)


def serving() -> ExitStack:
    """A server's hold on the world, until the result is closed or the process ends."""
    held = ExitStack()
    if connection.vendor == "sqlite":
        held.enter_context(_holding(connection, Lock.SERVER, SECOND_SERVER))
        return held
    session, released = connection.copy(), threading.Event()
    session.inc_thread_sharing()
    held.callback(session.close)
    held.callback(released.set)
    if not _take(session, Lock.SERVER, shared=bool(settings.REDIS_URL)):
        raise SystemExit(SECOND_SERVER)
    threading.Thread(target=_keep, args=(session, released), daemon=True).start()
    return held


def _keep(session: Database, released: threading.Event) -> None:
    """PostgreSQL forgets its locks when it restarts, so take this one again."""
    while not released.wait(CHECK_SECONDS):
        if session.connection is not None and session.is_usable():
            continue
        try:
            session.close()
            if not _take(session, Lock.SERVER, shared=bool(settings.REDIS_URL)):
                logger.critical("Stopping. %s", SECOND_SERVER)
                os.kill(os.getpid(), signal.SIGTERM)
                return
        except Error:
            session.close()
