"""Keeping a second server process off a world that only one can serve."""

from django.conf import settings
from django.db import connection
from filelock import BaseFileLock, FileLock, Timeout


def claim_world() -> BaseFileLock | None:
    """A lock to hold for as long as the process lives, unless processes can share the world."""
    if settings.REDIS_URL and connection.vendor == "postgresql":
        return None
    lock = FileLock(settings.DATA_DIR / "server.lock", thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise SystemExit(
            f"A server is already running on {settings.DATA_DIR}. Several processes need "
            "PostgreSQL and Redis: set DATABASE_URL and REDIS_URL."
        ) from None
    return lock
