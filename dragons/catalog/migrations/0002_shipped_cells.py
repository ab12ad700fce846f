import json
from pathlib import Path
from typing import Any

from django.db import migrations, models


def record_what_was_shipped(apps: Any, schema_editor: Any) -> None:
    """0.1.0 noted which rows it had delivered, and not their values."""
    shipped = json.loads((Path(__file__).parent / "shipped_0.1.0.json").read_text("utf-8"))
    for delivery in apps.get_model("catalog.Delivery").objects.using(
        schema_editor.connection.alias
    ):
        table = shipped[delivery.table]
        if texts := table["rows"].get(delivery.name):
            delivery.cells = dict(zip(table["columns"], texts, strict=True))
            delivery.save()


def put_a_pacing_in_play(apps: Any, schema_editor: Any) -> None:
    """0.1.0 let the last one be retired or deleted. A deleted one is delivered again."""
    alias = schema_editor.connection.alias
    rows = apps.get_model("catalog.Pacing").objects.using(alias)
    if not rows.exists():
        apps.get_model("catalog.Delivery").objects.using(alias).filter(table="pacing").delete()
    elif not rows.filter(retired=False).exists():
        rows.filter(pk=rows.earliest("id").pk).update(retired=False)


class Migration(migrations.Migration):
    dependencies = [("catalog", "0001_initial")]

    operations = [
        migrations.AddField("delivery", "cells", models.JSONField(default=dict)),
        migrations.RunPython(record_what_was_shipped, migrations.RunPython.noop),
        migrations.RunPython(put_a_pacing_in_play, migrations.RunPython.noop),
    ]
