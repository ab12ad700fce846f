"""Bringing a data folder up to date before the game uses it."""

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from dragons.catalog import shipping


def prepare() -> None:
    """Create or migrate the database, and add the shipped content that it has not had yet."""
    with FileLock(settings.DATA_DIR / "prepare.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)
        shipping.deliver()
