from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from dragons.catalog import snapshot
from dragons.catalog.tables import TABLES
from dragons.workshop.lab.winnable import changes_original, warning
from dragons.workshop.sheets import exporting, gathering, importing, packs
from dragons.workshop.sheets.sheet import Rejected
from dragons.workshop.simulations.arguments import named

SHOWN = 50
PACK = "only this adventure, as a pack with the rows and pictures that it uses"
CLASH = "where a pack's row differs from one of yours"


def _abridged(lines: Sequence[object]) -> str:
    more = [f"... and {len(lines) - SHOWN:,} more"] if len(lines) > SHOWN else []
    return "\n".join([*map(str, lines[:SHOWN]), *more])


class Command(BaseCommand):
    help = "Export the catalog to spreadsheets, or import it from them."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        export = actions.add_parser("export", help="write a CSV file for each table into a folder")
        export.add_argument("path", type=Path, metavar="DIR", help="or a file ending in .zip")
        export.add_argument("--xlsx", action="store_true", help="write one catalog.xlsx instead")
        only = export.add_mutually_exclusive_group()
        only.add_argument("--table", choices=TABLES, action="append", help="only this table")
        only.add_argument("--adventure", metavar="NAME", help=PACK)
        load = actions.add_parser("import", help="add and update rows, wholly or not at all")
        load.add_argument("path", type=Path, metavar="PATH", help="a folder, or one file")
        load.add_argument("--dry-run", action="store_true", help="show the changes, and make none")
        answer = load.add_mutually_exclusive_group()
        answer.add_argument("--keep-mine", action="store_true", help=f"{CLASH}, keep yours")
        answer.add_argument("--overwrite", action="store_true", help=f"{CLASH}, take the pack's")

    def handle(self, *, action: str, path: Path, **options: Any) -> None:
        try:
            if action == "import":
                self.load(path, options["dry_run"], options["keep_mine"], options["overwrite"])
            elif options["adventure"] is None:
                tables = (TABLES[name] for name in options["table"] or TABLES)
                self.export(path, exporting.chosen(tables), options["xlsx"])
            elif path.is_file() or any(path.glob("*")):  # What is there would become part of it.
                raise CommandError(f"{path} is in use. Give a pack a new folder or ZIP.")
            else:
                adventures = snapshot.current().adventures.values()
                adventure = named("adventure", options["adventure"], adventures)
                self.export(path, packs.rows_of(adventure.id), options["xlsx"])
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename or path}: {error.strerror}.") from None
        except Rejected as rejected:
            raise CommandError(f"Nothing was imported.\n{_abridged(rejected.faults)}") from None

    def export(self, path: Path, rows: exporting.Rows, xlsx: bool) -> None:
        files = exporting.files(rows, xlsx)
        if path.suffix.lower() == ".zip":
            placed = {path: exporting.as_zip(files)}
        else:
            placed = {path / name: content for name, content in files.items()}
        for file, content in placed.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        self.stdout.write(f"Exported {sum(map(len, rows.values())):,} rows to {path}.")

    def load(self, path: Path, dry_run: bool, keep_mine: bool, overwrite: bool) -> None:
        sheets = packs.claiming_new_rows(gathering.read_all(gathering.files_at(path)))
        if kept := [] if overwrite else packs.clashes(sheets):
            differing = f"These are here already, with other values:\n{_abridged(kept)}"
            if not keep_mine:
                advice = "Add --keep-mine or --overwrite. To have both, rename yours first."
                raise CommandError(f"Nothing was imported. {differing}\n{advice}")
            self.stdout.write(f"{differing}\nThey stay as they are.")
            sheets = packs.without(sheets, kept)
        plan = importing.checked(sheets) if dry_run else importing.apply(sheets)
        for sheet in sheets:
            if sheet.ignored:
                self.stderr.write(f"{sheet.source}: ignored columns: {', '.join(sheet.ignored)}")
        if plan.changes:
            self.stdout.write(_abridged([f"{c.table.name}, {c.row}: {c}" for c in plan.changes]))
        self.stdout.write(plan.tally + (" Nothing was saved." * dry_run))
        if changes_original(plan.before, plan.after) and (why := warning(plan.after)):
            self.stderr.write(why)
