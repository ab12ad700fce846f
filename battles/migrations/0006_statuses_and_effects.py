"""Give stored battles their own copy of the statuses and rules that 0.1.0 kept in its code."""

import json
from typing import Any

from django.db import migrations

from dragons.catalog.migrations._stored_0_1_0 import upgrade_event, upgrade_setup

AT_A_TIME = 500


def _upgraded(pk: int, stored_setup: str, stored_record: str) -> list[Any]:
    setup, record = json.loads(stored_setup), json.loads(stored_record or "null")
    upgrade_setup(setup)
    for events, *_ in record["rounds"] if record else ():
        for event in events:
            upgrade_event(event)
    texts = (json.dumps(part, separators=(",", ":")) if part else "" for part in (setup, record))
    return [*texts, pk]


def convert(apps: Any, editor: Any) -> None:
    battles = apps.get_model("battles", "Battle").objects.using(editor.connection.alias)
    rows, last = battles.order_by("pk").values_list("pk", "setup", "record"), 0
    while batch := list(rows.filter(pk__gt=last)[:AT_A_TIME]):
        with editor.connection.cursor() as cursor:
            sql = "UPDATE battles_battle SET setup = %s, record = %s WHERE id = %s"
            cursor.executemany(sql, [_upgraded(*row) for row in batch])
        last = batch[-1][0]


class Migration(migrations.Migration):
    dependencies = [("battles", "0005_facts_for_sentences")]

    operations = [migrations.RunPython(convert)]
