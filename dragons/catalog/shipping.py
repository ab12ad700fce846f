"""Giving a world the shipped rows that it has never had."""

import hashlib
from dataclasses import replace
from pathlib import Path

from django.db import transaction

from dragons.catalog.models import Delivery, Shipment
from dragons.catalog.sheets import importing, reading
from dragons.catalog.tables import TABLES, key

SHIPPED = Path(__file__).parent / "shipped"
PACKS = ("core", "arena", "dungeon", "raids")


def deliver(folder: Path = SHIPPED) -> None:
    """Add what is new in the shipped files. What a host has done to older rows stays."""
    paths = (folder / pack / f"{table}.csv" for table in TABLES for pack in PACKS)
    files = {f"{p.parent.name}/{p.name}": p.read_bytes() for p in paths if p.exists()}
    digest = hashlib.sha256(repr(files).encode()).hexdigest()
    if Shipment.objects.filter(digest=digest).exists():
        return
    with transaction.atomic():
        given = set(Delivery.objects.values_list("table", "name"))
        for name, content in files.items():
            [sheet] = reading.read(name, content)
            table = sheet.table.name
            rows = {n: r for n, r in sheet.rows.items() if (table, key(r["name"])) not in given}
            Delivery.objects.bulk_create(
                Delivery(table=table, name=key(change.row.name), row_id=change.row.pk)
                for change in importing.write(replace(sheet, rows=rows))
                if change.new
            )
        Shipment.objects.create(digest=digest)
