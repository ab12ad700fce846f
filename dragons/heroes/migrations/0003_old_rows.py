"""Bring the accounts that 0.1.0 stored up to date."""

from typing import Any

from django.db import migrations

from dragons.heroes.names import skeletons


def work_out_skeletons(apps: Any, editor: Any) -> None:
    """Everyone keeps their name. Of those whose names pass for each other, the later are marked."""
    players = apps.get_model("heroes", "Player").objects.using(editor.connection.alias)
    taken: set[tuple[str, str]] = set()
    for pk, name in list(players.order_by("pk").values_list("pk", "name")):
        keys = skeletons(name)
        players.filter(pk=pk).update(**keys, lookalike=0 if taken.isdisjoint(keys.items()) else pk)
        taken.update(keys.items())


def keep_closed(apps: Any, editor: Any) -> None:
    gates = apps.get_model("heroes", "Gate").objects.using(editor.connection.alias)
    if gates.filter(open=False).exists():
        gates.update(entry="closed")


def convert(apps: Any, editor: Any) -> None:
    work_out_skeletons(apps, editor)
    keep_closed(apps, editor)


class Migration(migrations.Migration):
    dependencies = [("heroes", "0002_new_tables")]

    operations = [migrations.RunPython(convert)]
