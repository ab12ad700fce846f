from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def give_an_end(apps: Any, editor: Any) -> None:
    """A run under way meets the Dragon Master after its third dragon, or else after its next."""
    runs = apps.get_model("world.Run").objects.using(editor.connection.alias)
    going = runs.filter(ended=None, daily=None)
    for depth in set(going.values_list("depth", flat=True)):
        finale = max(3, (depth - 1) // 10 + 1)
        going.filter(depth=depth).update(journey=f'{{"finale":{finale}}}')


class Migration(migrations.Migration):
    dependencies = [
        ("heroes", "0005_relics_and_upgrades"),
        ("world", "0003_shared_editions"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Chronicle",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("achievements", models.JSONField(default=list)),
                ("relics", models.JSONField(default=list)),
                ("events", models.JSONField(default=list)),
            ],
        ),
        migrations.RemoveIndex(
            model_name="run",
            name="deepest_runs",
        ),
        migrations.AddField(
            model_name="run",
            name="crown",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="run",
            name="journey",
            field=models.TextField(default="{}"),
        ),
        migrations.AddField(
            model_name="run",
            name="rounds",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="room",
            name="kind",
            field=models.CharField(
                choices=[
                    ("entrance", "entrance"),
                    ("fight", "fight"),
                    ("elite", "elite"),
                    ("event", "event"),
                    ("clerk", "clerk"),
                    ("camp", "camp"),
                    ("treasure", "treasure"),
                    ("shrine", "shrine"),
                    ("dragon", "dragon"),
                    ("hoard", "hoard"),
                    ("master", "master"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                fields=["daily", "-crown", "-depth", "rounds", "-kills"], name="best_runs"
            ),
        ),
        migrations.RunPython(give_an_end, migrations.RunPython.noop),
    ]
