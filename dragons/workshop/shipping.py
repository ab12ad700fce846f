"""Bringing a world's catalog up to the shipped one, and leaving the host's work alone.

A `Delivery` remembers each row's cells as they were last shipped. A cell that still holds that
value follows the new files, and any other is the host's.
"""

import hashlib
import io
import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.db import transaction

from dragons.catalog.draft import Draft
from dragons.catalog.models import Delivery, Revision, Shipment
from dragons.catalog.models.base import SEPARATOR
from dragons.catalog.tables import TABLE_OF, TABLES, Table, key
from dragons.workshop.sheets import cells, gathering
from dragons.workshop.sheets.importing import Plan
from dragons.workshop.sheets.sheet import Fault, Rejected, Sheet

SHIPPED = Path(__file__).parent.parent / "catalog" / "shipped"
PACKS = ("core", "arena", "dungeon", "journey", "raids", "party")
Texts = dict[str, str]  # A row's cells, by column.

logger = logging.getLogger(__name__)


def deliver(folder: Path = SHIPPED, packs: tuple[str, ...] = PACKS) -> None:
    """Bring in what is new in the shipped files, at the cost of one query if nothing is."""
    paths = (folder / pack / f"{table}.csv" for table in TABLES for pack in packs)
    files = {f"{p.parent.name}/{p.name}": p.read_bytes() for p in paths if p.exists()}
    defaults = [table.defaults for table in TABLES.values()]
    digest = hashlib.sha256(repr((files, defaults)).encode()).hexdigest()
    if Shipment.objects.filter(digest=digest).exists():
        return
    with transaction.atomic():
        if Shipment.objects.get_or_create(digest=digest)[1]:  # Or another server was quicker.
            Revision.lock()
            CatalogUpdate(
                gathering.read_all((n, io.BytesIO(data)) for n, data in files.items())
            ).run()


def _in_full(table: Table, texts: Texts) -> Texts:
    """With today's defaults written out, because a later release may have others."""
    return {c: texts.get(c) or str(cells.as_cell(usual)) for c, usual in table.defaults.items()}


class CatalogUpdate:
    """One shipment on its way into the world, as the import that a careful host would make."""

    def __init__(self, shipped: list[Sheet]) -> None:
        self.world = Draft()
        self.deliveries = {(d.table, d.name): d for d in Delivery.objects.all()}
        self.shipped = {
            (sheet.source, number): (sheet.table, _in_full(sheet.table, texts))
            for sheet in shipped
            for number, texts in sheet.rows.items()
        }
        self.new = {
            (table.name, key(texts["name"]))
            for table, texts in self.shipped.values()
            if not self._delivery(table, texts["name"])
            and not self.world.named(table, texts["name"])
        }
        self.sheets = {sheet.source: replace(sheet, rows={}) for sheet in shipped}
        for (source, number), (table, texts) in self.shipped.items():
            if wanted := self._wanted(table, texts):
                self.sheets[source].rows[number] = wanted

    def _delivery(self, table: Table, name: str) -> Delivery | None:
        return self.deliveries.get((table.name, key(name)))

    def _became(self, table: Table, name: str) -> Any:
        """The row that a shipped name stands for, unless the host has deleted it."""
        delivery = self._delivery(table, name)
        return delivery and self.world.rows[table.name].get(delivery.row_id)

    def _following_renames(self, table: Table, column: str, text: str) -> str:
        if column not in table.references:
            return text
        target = TABLE_OF[table.references[column]]
        return SEPARATOR.join(str(self._became(target, n) or n) for n in cells.split(text))

    def _wanted(self, table: Table, shipped: Texts) -> Texts:
        """The cells to import for a shipped row."""
        texts = {c: self._following_renames(table, c, text) for c, text in shipped.items()}
        if (table.name, key(shipped["name"])) in self.new:
            return texts
        if not (row := self._became(table, shipped["name"])):
            return {}
        earlier = self.deliveries[table.name, key(shipped["name"])].cells
        # A column that was not shipped before began at its default.
        wanted = {c: t for c, t in texts.items() if self._holds(table, row, c, earlier.get(c, ""))}
        for listing in table.listings:
            # The host's own list still gains what is new: a new monster in an old region.
            column, target = listing.column, TABLE_OF[listing.model].name
            new = (name for name in cells.split(texts[column]) if (target, key(name)) in self.new)
            wanted.setdefault(column, SEPARATOR.join([cells.shown(row, column), *new]))
        return wanted | {"name": row.name}

    def _holds(self, table: Table, row: Any, column: str, text: str) -> bool:
        try:
            text = self._following_renames(table, column, text)
            return bool(getattr(row, column) == cells.value(table, column, text, self.world))
        except ValueError:
            return False

    def run(self) -> None:
        held: set[tuple[str, int | None, str]] = set()
        while True:
            plan = Plan(list(self.sheets.values()))
            faults = plan.faults or plan.flaws
            if faults and not self.deliveries:
                raise Rejected(faults)
            if not (fault := next((fault for fault in faults if fault.row), None)):
                break
            held |= {(fault.source, fault.row, c) for c in self._hold_back(fault, not plan.faults)}
        plan.save()
        self._record(plan, held)

    def _hold_back(self, fault: Fault, playable_if_retired: bool) -> list[str]:
        """Give up the least that avoids a clash with the host's edits, and say which columns."""
        rows, number = self.sheets[fault.source].rows, fault.row or 0
        table, shipped = self.shipped[fault.source, number]
        new = (table.name, key(shipped["name"])) in self.new
        if new and playable_if_retired and not cells.truth(rows[number]["retired"]):
            logger.warning("New content arrives retired: %s", fault)
            rows[number]["retired"] = "1"
            return []
        logger.warning("Shipped content that does not fit this catalog is left out: %s", fault)
        if not new and fault.column != "name" and rows[number].pop(fault.column, None) is not None:
            return [fault.column]
        return list(rows.pop(number))

    def _record(self, plan: Plan, held: set[tuple[str, int | None, str]]) -> None:
        for place, (table, shipped) in self.shipped.items():
            name = key(shipped["name"])
            if delivery := self._delivery(table, name):
                # What was held back is still unedited, and a later shipment tries it again.
                kept = {c: delivery.cells.get(c, "") for c in shipped if (*place, c) in held}
                if delivery.cells != shipped | kept:
                    Delivery.objects.filter(pk=delivery.pk).update(cells=shipped | kept)
            elif (table.name, name) in self.new and (row := plan.draft.named(table, name)):
                Delivery.objects.create(table=table.name, name=name, row_id=row.pk, cells=shipped)
