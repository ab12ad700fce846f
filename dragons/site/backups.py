"""A backup is one SQLite file with the whole world in it, whichever database it came from."""

import logging
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.db import DatabaseError, Error, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.utils import timezone

from dragons.site import locks
from dragons.site.copying import copy_world, sqlite_file
from dragons.site.databases import sqlite
from dragons.site.history import history, is_world, refuse_other_project

UNFINISHED = ".unfinished-"

logger = logging.getLogger(__name__)


def new_path(folder: Path | None = None, label: str = "world") -> Path:
    folder = folder or settings.DATA_DIR / "backups"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SystemExit(f"Cannot make the folder {folder}: {error.strerror}.") from None
    return folder / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}-{label}.sqlite3"


def write(database: Database, path: Path) -> Path:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.exists():
        raise SystemExit(f"{path} exists already. Name a new file, or a folder.")
    try:
        with TemporaryDirectory(prefix=UNFINISHED, dir=path.parent) as scratch:
            draft = Path(scratch) / path.name
            draft.touch(mode=0o600)
            with sqlite_file(draft) as copy:
                copy_world(database, copy)
                copy.cursor().execute("PRAGMA journal_mode=DELETE")  # One file, with no log beside.
            return draft.rename(path)
    except (OSError, Error) as error:
        reason = getattr(error, "strerror", error)
        raise SystemExit(f"No backup was written to {path}: {reason}.") from None


def before_migrating(plan: list[Any], using: str, **signal: Any) -> None:
    """Hears every `migrate`, the game's own and the host's."""
    database = connections[using]
    refuse_other_project(database)
    if plan and is_world(database):
        with locks.alone(database, "upgrade it"):
            path = write(database, new_path(label="before-upgrade"))
        logger.info("Upgrading the world. It was first backed up to %s", path)


def restore(path: Path, *, replace: bool) -> Path | None:
    """Make this file's world the game's. Gives the place of the one that it replaced, if any."""
    if connection.vendor == "sqlite" and path.resolve() == sqlite.own_file():
        raise SystemExit(f"{path} is the game's own database, not a backup.")
    try:
        path.open("rb").close()
    except OSError as error:
        raise SystemExit(f"Cannot read {path}: {error.strerror}.") from None
    with sqlite_file(path) as source:
        _inspect(source, path)
        with locks.setting_up(connection), locks.alone(connection, "restore a backup"):
            kept = _set_aside(replace=replace)
            copy_world(source, connection)
    return kept


def _is_sound(database: Database) -> bool:
    try:
        with closing(database.cursor()) as cursor:
            cursor.execute("PRAGMA quick_check")
            return bool(cursor.fetchone()[0] == "ok")
    except DatabaseError as error:
        if type(error) is not DatabaseError:  # Its subclasses are for faults outside the file.
            raise
        return False


def _inspect(source: Database, path: Path) -> None:
    if not _is_sound(source) or not is_world(source):
        raise SystemExit(
            f"{path} is damaged, or is not a backup of this game. Nothing has changed."
        )
    history(source)


def _set_aside(*, replace: bool) -> Path | None:
    damaged = connection.vendor == "sqlite" and not _is_sound(connection)
    if not damaged and not is_world(connection):
        if connection.introspection.table_names():
            raise SystemExit("The database holds tables that are not the game's. Use an empty one.")
        return None
    if not replace:
        raise SystemExit(
            "There is a world here already. Add --replace to back it up and then replace it."
        )
    if not damaged:
        return write(connection, new_path(label="replaced"))
    connection.close()
    kept = new_path(label="damaged")
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{sqlite.own_file()}{suffix}")).exists():
            part.rename(f"{kept}{suffix}")
    return kept
