"""A run kept its last rounds as sentences, with its hero's name. It now names their battle."""

import json
from typing import Any

from django.db import migrations, models


def find_last_battles(apps: Any, editor: Any) -> None:
    runs = apps.get_model("world.Run").objects.using(editor.connection.alias)
    battles = apps.get_model("battles.Battle").objects.using(editor.connection.alias)
    fatal = battles.filter(kind="delve", record__contains='["died",')
    for code, setup in fatal.values_list("code", "setup").iterator():
        runs.filter(pk=json.loads(setup)["seats"][0]["hero"]).update(last_battle=code)


def rename_daily_heroes(apps: Any, editor: Any) -> None:
    heroes = apps.get_model("heroes.Hero").objects.using(editor.connection.alias)
    player = apps.get_model("heroes.Player").objects.filter(pk=models.OuterRef("player"))
    heroes.exclude(edition=None).update(name=models.Subquery(player.values("name")))


class Migration(migrations.Migration):
    dependencies = [("battles", "0008_packs"), ("world", "0004_journeys")]

    operations = [
        migrations.AddField("run", "last_battle", models.CharField(blank=True, max_length=16)),
        migrations.RunPython(find_last_battles),
        migrations.RemoveField("run", "last_rounds"),
        migrations.RunPython(rename_daily_heroes),
    ]
