from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import connection

from dragons.site import locks
from dragons.site.copying import sqlite_file
from dragons.site.management.commands.restore import REPLACE


class Command(BaseCommand):
    help = "Copy the data folder's world into the database at DATABASE_URL."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--replace", action="store_true", help=REPLACE)

    def handle(self, *args: Any, replace: bool, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise SystemExit(
                "Set DATABASE_URL to the PostgreSQL database that is to take the world."
            )
        with sqlite_file(settings.SQLITE_FILE) as old, locks.alone(old, "move it"):
            call_command("restore", settings.SQLITE_FILE, replace=replace, stdout=self.stdout)
        self.stdout.write("Keep DATABASE_URL set from now on. The SQLite file is left as it was.")
