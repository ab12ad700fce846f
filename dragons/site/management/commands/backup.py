import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.db import connection

from dragons.site import backups
from dragons.site.history import is_world


class Command(BaseCommand):
    help = "Copy the whole world to one file, even while it is being played."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = (
            "a new file, or a folder: end a new one with / (default: backups/ in the data folder)"
        )
        parser.add_argument("path", nargs="?", default="", help=where)

    def handle(self, *args: Any, path: str, **options: Any) -> None:
        if not is_world(connection):
            raise SystemExit(
                f"There is no world to back up. The data folder is {settings.DATA_DIR}: "
                "are DRAGONS_DATA_DIR and DATABASE_URL as the server has them?"
            )
        file = Path(path) if path else backups.new_path()
        if file.is_dir() or path.endswith(("/", os.sep)):
            file = backups.new_path(file)
        self.stdout.write(f"Backed up to {backups.write(connection, file)}")
