"""Bring the catalog that 0.1.0 stored up to date."""

import json
from pathlib import Path
from typing import Any

from django.db import migrations

from dragons.catalog.migrations._stored_0_1_0 import STATUSES, upgrade_moves


def record_what_was_shipped(apps: Any, editor: Any) -> None:
    """0.1.0 noted which rows it had delivered, and not their values."""
    shipped = json.loads((Path(__file__).parent / "shipped_0.1.0.json").read_text("utf-8"))
    for delivery in apps.get_model("catalog.Delivery").objects.using(editor.connection.alias):
        table = shipped[delivery.table]
        if texts := table["rows"].get(delivery.name):
            delivery.cells = dict(zip(table["columns"], texts, strict=True))
            delivery.save()


def put_a_pacing_in_play(apps: Any, editor: Any) -> None:
    """0.1.0 let the last one be retired or deleted. A deleted one is delivered again."""
    alias = editor.connection.alias
    rows = apps.get_model("catalog.Pacing").objects.using(alias)
    if not rows.exists():
        apps.get_model("catalog.Delivery").objects.using(alias).filter(table="pacing").delete()
    elif not rows.filter(retired=False).exists():
        rows.filter(pk=rows.earliest("id").pk).update(retired=False)


def make_statuses(apps: Any, editor: Any) -> None:
    """0.1.0's four statuses become shipped rows. A new world gets them with its first delivery."""
    statuses, moves, deliveries, editions = (
        apps.get_model("catalog", name).objects.using(editor.connection.alias)
        for name in ("Status", "Move", "Delivery", "Edition")
    )
    if not moves.exists():
        return
    values = {}
    for name, status in STATUSES.items():
        row = statuses.create(**status)
        cells = {column: str(value) for column, value in status.items()}
        deliveries.create(table="statuses", name=name, row_id=row.pk, cells=cells)
        moves.filter(status_name=name).update(status=row)
        values[name] = status | {"id": row.pk}
    for delivery in deliveries.filter(table="moves"):
        if "effect" in delivery.cells:
            delivery.cells["stance"] = delivery.cells.pop("effect")
            delivery.save()
    for pk in list(editions.values_list("pk", flat=True)):
        catalog = json.loads(editions.get(pk=pk).contents)
        upgrade_moves(catalog, values)
        catalog |= {"statuses": {status["id"]: status for status in values.values()}, "effects": {}}
        editions.filter(pk=pk).update(contents=json.dumps(catalog, separators=(",", ":")))


def convert(apps: Any, editor: Any) -> None:
    record_what_was_shipped(apps, editor)
    put_a_pacing_in_play(apps, editor)
    make_statuses(apps, editor)


class Migration(migrations.Migration):
    dependencies = [("catalog", "0002_new_tables")]

    operations = [migrations.RunPython(convert)]
