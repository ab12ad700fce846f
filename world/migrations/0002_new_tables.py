import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0002_new_tables"),
        ("heroes", "0002_new_tables"),
        ("world", "0001_initial"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="run",
            name="deepest_runs",
        ),
        migrations.RemoveField(
            model_name="run",
            name="last_rounds",
        ),
        migrations.AddField(
            model_name="run",
            name="adventure",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="catalog.adventure",
            ),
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
            name="last_battle",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name="run",
            name="playtest",
            field=models.BooleanField(default=False),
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
        migrations.CreateModel(
            name="Party",
            fields=[
                ("code", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("ballot", models.TextField(default="{}")),
                ("active", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ("again", models.CharField(blank=True, max_length=16)),
                ("deeds", models.JSONField(default=dict)),
            ],
            options={
                "verbose_name_plural": "parties",
            },
        ),
        migrations.CreateModel(
            name="Race",
            fields=[
                ("seed", models.CharField(max_length=64)),
                ("code", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("adventure", models.PositiveBigIntegerField()),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.edition",
                    ),
                ),
                (
                    "hero_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.heroclass",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="run",
            name="race",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="runs",
                to="world.race",
            ),
        ),
    ]
