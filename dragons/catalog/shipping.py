"""Giving a world the shipped rows that it has never had, and leaving the host's work alone."""

import hashlib
import io
import logging
from dataclasses import replace
from pathlib import Path

from django.db import transaction

from dragons.catalog import snapshot, soundness
from dragons.catalog.models import Delivery, Revision, Shipment
from dragons.catalog.models.base import SEPARATOR
from dragons.catalog.sheets import importing, reading
from dragons.catalog.sheets.cells import split
from dragons.catalog.sheets.sheet import Rejected, Sheet
from dragons.catalog.tables import TABLE_OF, TABLES, Table, key

SHIPPED = Path(__file__).parent / "shipped"
PACKS = ("core", "arena", "dungeon", "raids")

logger = logging.getLogger(__name__)


def deliver(folder: Path = SHIPPED, packs: tuple[str, ...] = PACKS) -> None:
    """Add what is new in the shipped files, at the cost of one query if nothing is."""
    paths = (folder / pack / f"{table}.csv" for table in TABLES for pack in packs)
    files = {f"{p.parent.name}/{p.name}": p.read_bytes() for p in paths if p.exists()}
    digest = hashlib.sha256(repr(files).encode()).hexdigest()
    if Shipment.objects.filter(digest=digest).exists():
        return
    with transaction.atomic():
        if Shipment.objects.get_or_create(digest=digest)[1]:  # Or another server was quicker.
            Unpacking().run(reading.read_all((n, io.BytesIO(data)) for n, data in files.items()))


class Unpacking:
    """One shipment on its way into the world."""

    def __init__(self) -> None:
        self.earlier = {(d.table, d.name): d.row_id for d in Delivery.objects.all()}
        self.added: dict[tuple[str, str], int] = {}
        self.names = {
            name: dict(table.model.objects.values_list("pk", "name"))
            for name, table in TABLES.items()
        }

    def run(self, sheets: list[Sheet]) -> None:
        for sheet in sheets:
            self.add_rows(sheet)
            self.extend_lists(sheet)
        Delivery.objects.bulk_create(
            Delivery(table=table, name=name, row_id=pk) for (table, name), pk in self.added.items()
        )
        if self.earlier:
            self.retire_misfits()
        Revision.bump()

    def add_rows(self, sheet: Sheet) -> None:
        table = sheet.table.name
        taken = {key(name) for name in self.names[table].values()}
        taken |= {name for owner, name in self.earlier if owner == table}
        rows = {}
        for number, row in sheet.rows.items():
            if (table, key(row["name"])) in self.added:
                logger.warning("%s: an earlier pack has “%s” too.", sheet.source, row["name"])
            elif key(row["name"]) not in taken:
                rows[number] = self.following_renames(sheet.table, row)
        changes, faults = importing.write(replace(sheet, rows=rows))
        if faults and not self.earlier:
            raise Rejected(faults)
        for fault in faults:
            logger.warning("New content that does not fit this catalog is left out: %s", fault)
        self.added |= {(table, key(change.row.name)): change.row.pk for change in changes}

    def following_renames(self, table: Table, row: dict[str, str]) -> dict[str, str]:
        def today(table: str, name: str) -> str:
            return str(self.names[table].get(self.earlier.get((table, key(name))), name))

        return row | {
            column: SEPARATOR.join(today(TABLE_OF[model].name, n) for n in split(row[column]))
            for column, model in table.references.items()
            if column in row
        }

    def extend_lists(self, sheet: Sheet) -> None:
        """Put a new row where older rows list it: a new monster in an old region."""
        for row in sheet.rows.values():
            owner = self.earlier.get((sheet.table.name, key(row["name"])))
            for listing in sheet.table.listings if owner in self.names[sheet.table.name] else ():
                for name in split(row.get(listing.column, "")):
                    if pk := self.added.get((TABLE_OF[listing.model].name, key(name))):
                        target = {f"{listing.target}_id": pk}
                        listing.slot.objects.get_or_create(
                            owner_id=owner, **target, **listing.where
                        )

    def retire_misfits(self) -> None:
        """Hold back a new row that the host's edits make unplayable, and any that then is."""
        fresh = {(table, pk) for (table, _), pk in self.added.items()}
        while misfits := [
            flaw
            for flaw in soundness.row_flaws(snapshot.read())
            if (flaw.table, flaw.row_id) in fresh and flaw.column != "art"
        ]:
            for flaw in misfits:
                logger.warning("New content arrives retired: %s", flaw)
                TABLES[flaw.table].model.objects.filter(pk=flaw.row_id).update(retired=True)
            fresh -= {(flaw.table, flaw.row_id) for flaw in misfits}
