from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from django.core.management import BaseCommand, CommandError

from dragons.catalog.tables import TABLES
from dragons.workshop.sheets import exporting, importing, reading
from dragons.workshop.sheets.sheet import Rejected

SHOWN = 50


def _files(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    for each in sorted(filter(reading.is_spreadsheet, path.iterdir())) if path.is_dir() else [path]:
        with each.open("rb") as file:
            yield each.name, file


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
        grids = exporting.grids(TABLES[name] for name in tables)
        folder.mkdir(parents=True, exist_ok=True)
        if xlsx:
            (folder / "catalog.xlsx").write_bytes(exporting.as_xlsx(grids))
        else:
            for name, grid in grids.items():
                (folder / f"{name}.csv").write_bytes(exporting.as_csv(grid))
        self.stdout.write(f"Exported {sum(len(g) - 1 for g in grids.values()):,} rows to {folder}.")

    def load(self, path: Path, dry_run: bool) -> None:
        sheets = reading.read_all(_files(path))
        plan = importing.checked(sheets) if dry_run else importing.apply(sheets)
        for sheet in sheets:
            if sheet.ignored:
                self.stderr.write(f"{sheet.source}: ignored columns: {', '.join(sheet.ignored)}")
        if plan.changes:
            self.stdout.write(_abridged([f"{c.table.name}, {c.row}: {c}" for c in plan.changes]))
        self.stdout.write(plan.tally + (" Nothing was saved." * dry_run))
