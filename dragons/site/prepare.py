"""Bringing a world up to date before the game uses it."""

from contextlib import ExitStack

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from dragons.heroes import gate
from dragons.heroes.cookies import name_cookies
from dragons.site import databases, locks, machine
from dragons.site.history import history, refuse_other_project
from dragons.site.models import Secret
from dragons.workshop import shipping


def prepare() -> None:
    """Create or migrate the database, and add the shipped content that it has not had yet."""
    with locks.setting_up(connection):
        refuse_other_project(connection)
        loader = history(connection)
        if not loader.applied_migrations:
            _create_tables(loader)
        elif not loader.applied_migrations.keys() >= loader.graph.nodes.keys():
            call_command("migrate", verbosity=0, skip_checks=True)
        shipping.deliver()
        # A new world takes this folder's key. A shared or restored one brings its own.
        secret, _ = Secret.objects.get_or_create(pk=1, defaults={"key": settings.SECRET_KEY})
        if secret.key != settings.SECRET_KEY:
            settings.SECRET_KEY = machine.secret_key(settings.DATA_DIR, secret.key)
        name_cookies(secret.cookie_suffix)
        gate.reread()


def _create_tables(loader: MigrationLoader) -> None:
    """Straight from the models and all at once, since replaying the migrations takes seconds."""
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            if not model._meta.proxy:
                editor.create_model(model)
        editor.create_model(MigrationRecorder.Migration)
        recorder = MigrationRecorder(connection)
        for app, name in loader.graph.nodes:
            recorder.record_applied(app, name)
        emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)


def open_world() -> ExitStack:
    """Prepare the world, and hold it as a server does."""
    try:
        prepare()
        held = locks.serving()
        held.enter_context(databases.serving())
        return held
    finally:
        connection.close()
