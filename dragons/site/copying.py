"""Copying a whole world from one database to another, of the same kind or not."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import cast

from django.conf import settings
from django.db import InternalError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import AutoField, Model

from dragons.site.history import history, is_world
from dragons.site.last_ids import last_id, set_last_id

ROWS_AT_A_TIME = 2000


@contextmanager
def sqlite_file(path: Path) -> Iterator[Database]:
    """The database in this file, which the ORM can use meanwhile."""
    options = {"init_command": "PRAGMA fullfsync=ON"}
    own = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path), "OPTIONS": options}
    alias = secrets.token_hex(8)
    connections[alias] = database = SQLite(settings.DATABASES["default"] | own, alias)
    try:
        yield database
    finally:
        database.close()
        del connections[alias]


def copy_world(source: Database, target: Database) -> None:
    """Make the target what the source is at one instant, or else leave it as it was."""
    if source.vendor == target.vendor == "sqlite":
        with source.cursor(), target.cursor(), source.wrap_database_errors:
            source.connection.backup(target.connection)
        return
    with transaction.atomic(source.alias), target.schema_editor() as editor:
        if source.vendor == "postgresql":
            source.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        if is_world(target):
            _drop_world(target)
        models = _models(source)
        for model in models:
            if not model._meta.auto_created:  # Those come with the model that has the field.
                editor.create_model(model)
        for model in models:
            _copy_rows(model, source, target)
            if isinstance(model._meta.pk, AutoField):
                set_last_id(model, target, last_id(model, source))


def _models(database: Database) -> list[type[Model]]:
    """The game's tables as this world has them, which before an upgrade is not as the code has."""
    loader = history(database)
    state = loader.project_state(list(loader.applied_migrations))
    models = state.apps.get_models(include_auto_created=True)
    return [cast(type[Model], MigrationRecorder.Migration), *models]


def _drop_world(database: Database) -> None:
    """In one statement and without CASCADE, which would take others' views and keys with it."""
    tables = ", ".join(database.ops.quote_name(m._meta.db_table) for m in _models(database))
    try:
        database.cursor().execute(f"DROP TABLE {tables}")
    except InternalError as error:
        reason = " ".join(str(error).partition("HINT")[0].split())
        raise SystemExit(f"The world was not replaced: {reason}.") from None


def _copy_rows(model: type[Model], source: Database, target: Database) -> None:
    fields, quote = model._meta.local_concrete_fields, target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    stored = model._base_manager.using(source.alias).order_by()
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator()
    )
    with target.cursor() as cursor:
        while some := list(islice(rows, ROWS_AT_A_TIME)):
            insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"
            cursor.executemany(insert, some)
