from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from dragons.catalog.tables import TABLES
from dragons.workshop.sheets import exporting, gathering, importing
from dragons.workshop.sheets.sheet import Rejected

SHOWN = 50


def _abridged(lines: list[str]) -> str:
    more = [f"... and {len(lines) - SHOWN:,} more"] if len(lines) > SHOWN else []
    return "\n".join(lines[:SHOWN] + more)


class Command(BaseCommand):
    help = "Export the catalog to spreadsheets, or import it from them."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        export = actions.add_parser("export", help="write a CSV file for each table into a folder")
        export.add_argument("path", type=Path, metavar="DIR")
        export.add_argument("--xlsx", action="store_true", help="write one catalog.xlsx instead")
        export.add_argument("--table", choices=TABLES, action="append", help="only this table")
        load = actions.add_parser("import", help="add and update rows, wholly or not at all")
        load.add_argument("path", type=Path, metavar="PATH", help="a folder, or one file")
        load.add_argument("--dry-run", action="store_true", help="show the changes, and make none")

    def handle(self, *, action: str, path: Path, **options: Any) -> None:
        try:
            if action == "export":
                self.export(path, options["table"] or list(TABLES), options["xlsx"])
            else:
                self.load(path, options["dry_run"])
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename or path}: {error.strerror}.") from None
        except Rejected as rejected:
            faults = _abridged([str(fault) for fault in rejected.faults])
            raise CommandError(f"Nothing was imported.\n{faults}") from None

    def export(self, folder: Path, tables: list[str], xlsx: bool) -> None:
        rows = exporting.chosen(TABLES[name] for name in tables)
        for name, content in exporting.files(rows, xlsx).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        self.stdout.write(f"Exported {sum(map(len, rows.values())):,} rows to {folder}.")

    def load(self, path: Path, dry_run: bool) -> None:
        sheets = gathering.read_all(gathering.files_at(path))
        plan = importing.checked(sheets) if dry_run else importing.apply(sheets)
        for sheet in sheets:
            if sheet.ignored:
                self.stderr.write(f"{sheet.source}: ignored columns: {', '.join(sheet.ignored)}")
        if plan.changes:
            self.stdout.write(_abridged([f"{c.table.name}, {c.row}: {c}" for c in plan.changes]))
        self.stdout.write(plan.tally + (" Nothing was saved." * dry_run))
