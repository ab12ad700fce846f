from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from dragons.heroes.models import Player
from dragons.site import backups
from dragons.site.prepare import prepare

REPLACE = "back up the world that is there now, and replace it"


class Command(BaseCommand):
    help = "Put a backup in place. Stop the game first."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a file made by `dragons backup`")
        parser.add_argument("--replace", action="store_true", help=REPLACE)

    def handle(self, *args: Any, path: Path, replace: bool, **options: Any) -> None:
        if kept := backups.restore(path, replace=replace):
            self.stdout.write(f"The world that was here is kept in {kept}")
        prepare()
        self.stdout.write(f"The world of {path} is ready. Players: {Player.objects.count():,}.")
