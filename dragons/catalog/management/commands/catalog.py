from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from dragons.catalog.sheets import importing, reading
from dragons.catalog.sheets.resource import resource_for
from dragons.catalog.sheets.sheet import Rejected
from dragons.catalog.tables import TABLES


class Command(BaseCommand):
    help = "Export the catalog to spreadsheets, or import it from them."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["import", "export"])
        parser.add_argument("path", type=Path)

    def handle(self, *, action: str, path: Path, **options: Any) -> None:
        if action == "export":
            path.mkdir(parents=True, exist_ok=True)
            for table in TABLES.values():
                resource = resource_for(table)
                text = resource.export(resource.rows()).export("csv")
                (path / f"{table.name}.csv").write_bytes(text.encode())
            return
        paths = sorted(path.glob("*.csv")) if path.is_dir() else [path]
        try:
            changes = importing.apply(
                [s for p in paths for s in reading.read(p.name, p.read_bytes())]
            )
        except Rejected as error:
            raise CommandError(error) from None
        self.stdout.write(f"{len(changes)} rows changed.")
