import json
from typing import Any

from django.db import migrations

from dragons.catalog.migrations._stored_0_1_0 import STATUSES, upgrade_moves


def make_rows(apps: Any, schema_editor: Any) -> None:
    """0.1.0's four statuses become shipped rows. A new world gets them with its first delivery."""
    statuses, moves, deliveries, editions = (
        apps.get_model("catalog", name).objects.using(schema_editor.connection.alias)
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


class Migration(migrations.Migration):
    dependencies = [("catalog", "0003_statuses_and_effects")]

    operations = [migrations.RunPython(make_rows)]
