"""What a database's record of migrations says: whether it is a world, and of which version."""

from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

FIRST_MIGRATION = ("dragons", "0001_initial")


def is_world(database: Database) -> bool:
    applied = MigrationRecorder(database).applied_migrations()
    return bool(applied) and not _is_other_project(database)


def _is_other_project(database: Database) -> bool:
    """As against a world whose making was cut short, which has only some of the game's tables."""
    applied = MigrationRecorder(database).applied_migrations().keys()
    if not applied or FIRST_MIGRATION in applied:
        return False
    known = MigrationLoader(None).disk_migrations.keys()
    return bool(applied - known) or "auth_user" in database.introspection.table_names()


def refuse_other_project(database: Database) -> None:
    """Two projects would share Django's own tables: migrations, sessions and permissions."""
    if _is_other_project(database):
        raise SystemExit(
            "The database holds another Django project. Give the game a database of its own."
        )


def history(database: Database) -> MigrationLoader:
    """The migrations that this world has had. It must have had none that the game lacks."""
    loader = MigrationLoader(database)
    if unknown := sorted(loader.applied_migrations.keys() - loader.disk_migrations.keys()):
        raise SystemExit(
            f"This world is from a later version of the game: it has had {'.'.join(unknown[0])}. "
            "Install that version, or restore an earlier backup."
        )
    return loader
