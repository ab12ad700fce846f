"""Keeping what SQLite has confirmed: on the disk, in a file that is still there, and whole."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.db import Error, OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper as Database

OLDEST = (3, 35)  # The first with RETURNING.
CHECKPOINT_SECONDS = 2
WORTH_SHRINKING = 10**6  # Bytes.
# Without fullfsync, macOS leaves a commit in the drive's cache. For checkpoints, see `checkpoint`.
PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "wal_autocheckpoint=0")

logger = logging.getLogger(__name__)
_served: dict[Path, int] = {}  # The inode of each file that this server has open.


def configuration() -> dict[str, Any]:
    if sqlite3.sqlite_version_info < OLDEST:
        raise SystemExit(
            f"The game needs SQLite {OLDEST[0]}.{OLDEST[1]} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Use a newer Python, or PostgreSQL through DATABASE_URL."
        )
    pragmas = "; ".join(f"PRAGMA {pragma}" for pragma in PRAGMAS)
    options = {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": pragmas}
    return {"ENGINE": "dragons.site.databases.queued_sqlite3", "OPTIONS": options}


def own_file() -> Path:
    return Path(connection.settings_dict["NAME"]).resolve()


def guard(database: Any) -> None:
    database.before_writing = _require_files if _served else None


def _require_files() -> None:
    """SQLite would go on writing to a deleted file, and all of it would go with the process."""
    for path, inode in _served.items():
        if _inode(path) != inode:
            raise OperationalError(f"{path} was deleted, moved or replaced under the server")


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None


def checkpoint(locker: Database, copier: Database) -> None:
    """Copy the write-ahead log into the database, while no connection can write.

    Before SQLite 3.51.3, a checkpoint that starts as another connection commits can corrupt the
    file (sqlite.org/wal.html#walresetbug). Automatic checkpoints take no write lock, and the modes
    that take one go on without it if it is busy. So one connection holds it for another.
    """
    try:
        with locker.cursor() as locking, copier.cursor() as copying:
            locking.execute("BEGIN IMMEDIATE")
            try:
                copying.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            finally:
                locking.execute("ROLLBACK")
    except Error as error:
        logger.error("The database's log cannot be written back: %s", error)


def shrink() -> None:
    """Give the disk its room back if much of the file is unused. It stops all writers meanwhile."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM pragma_freelist_count, pragma_page_count, pragma_page_size")
        unused, pages, page_size = cursor.fetchone()
        if unused > max(pages / 3, WORTH_SHRINKING / page_size):
            logger.info("Shrinking the database by %d MB.", unused * page_size // 10**6)
            try:
                cursor.execute("VACUUM")
            except Error as error:
                logger.error("The database was left as large as it was: %s", error)
    connection.close()  # The log now holds a whole copy, and goes with the last connection.


@contextmanager
def serving() -> Iterator[None]:
    """Watch the files, and checkpoint now and then, and last of all."""
    stopping = threading.Event()

    def keep_up() -> None:
        while not stopping.wait(CHECKPOINT_SECONDS):
            checkpoint(locker, copier)
        checkpoint(locker, copier)

    shrink()
    with closing(connection.copy()) as locker, closing(connection.copy()) as copier:
        locker.inc_thread_sharing()
        copier.inc_thread_sharing()
        checkpoint(locker, copier)  # With these open, the log stays the same file.
        file = own_file()
        _served.update({path: path.stat().st_ino for path in (file, Path(f"{file}-wal"))})
        (thread := threading.Thread(target=keep_up, daemon=True)).start()
        try:
            yield
        finally:
            stopping.set()
            thread.join()
            _served.clear()
