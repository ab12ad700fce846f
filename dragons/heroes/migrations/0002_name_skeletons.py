from typing import Any

from django.db import migrations, models

from dragons.heroes.names import skeletons


def work_out_skeletons(apps: Any, schema_editor: Any) -> None:
    """Everyone keeps their name. Of those whose names pass for each other, the later are marked."""
    players = apps.get_model("heroes", "Player").objects.using(schema_editor.connection.alias)
    taken: set[tuple[str, str]] = set()
    for pk, name in list(players.order_by("pk").values_list("pk", "name")):
        keys = skeletons(name)
        players.filter(pk=pk).update(**keys, lookalike=0 if taken.isdisjoint(keys.items()) else pk)
        taken.update(keys.items())
    schema_editor.connection.check_constraints()  # PostgreSQL alters no table with checks pending.


class Migration(migrations.Migration):
    dependencies = [("heroes", "0001_initial")]

    operations = [
        migrations.AlterField("player", "skeleton", models.TextField(editable=False)),
        migrations.AddField(
            "player",
            "caseless_skeleton",
            models.TextField(default="", editable=False),
            preserve_default=False,
        ),
        migrations.AddField(
            "player", "lookalike", models.PositiveBigIntegerField(default=0, editable=False)
        ),
        migrations.RunPython(work_out_skeletons),
        migrations.AddConstraint(
            "player",
            models.UniqueConstraint(fields=("skeleton", "lookalike"), name="one_of_a_look"),
        ),
        migrations.AddConstraint(
            "player",
            models.UniqueConstraint(
                fields=("caseless_skeleton", "lookalike"), name="one_of_a_caseless_look"
            ),
        ),
    ]
