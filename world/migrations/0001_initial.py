import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("catalog", "0001_initial"),
        ("heroes", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Daily",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("seed", models.CharField(max_length=64)),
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
                "verbose_name": "daily dungeon",
            },
        ),
        migrations.CreateModel(
            name="Room",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("depth", models.PositiveBigIntegerField()),
                ("door", models.PositiveSmallIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("entrance", "entrance"),
                            ("fight", "fight"),
                            ("elite", "elite"),
                            ("clerk", "clerk"),
                            ("treasure", "treasure"),
                            ("shrine", "shrine"),
                            ("dragon", "dragon"),
                            ("hoard", "hoard"),
                        ],
                        max_length=10,
                    ),
                ),
                ("cleared", models.BooleanField(default=False)),
                ("closed", models.BooleanField(default=False)),
                ("blessing", models.CharField(blank=True, max_length=10)),
                ("news", models.JSONField(default=list)),
                (
                    "previous",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="next",
                        to="world.room",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FloorItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("durability", models.PositiveIntegerField()),
                (
                    "item",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.item",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="floor",
                        to="world.room",
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Enemy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slain", models.BooleanField(default=False)),
                (
                    "monster",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.monster",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enemies",
                        to="world.room",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "enemies",
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "hero",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="heroes.hero",
                    ),
                ),
                ("seed", models.CharField(max_length=64)),
                ("depth", models.PositiveBigIntegerField(default=1)),
                ("door", models.PositiveSmallIntegerField(default=0)),
                ("kills", models.PositiveBigIntegerField(default=0)),
                ("ended", models.DateTimeField(null=True)),
                ("killer", models.TextField(blank=True)),
                ("last_rounds", models.JSONField(default=list)),
                (
                    "daily",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="runs",
                        to="world.daily",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="runs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="room",
            name="run",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rooms",
                to="world.run",
            ),
        ),
        migrations.CreateModel(
            name="Sighting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kills", models.PositiveBigIntegerField(default=0)),
                (
                    "monster",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="catalog.monster",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sightings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Stall",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sold", models.JSONField(default=list)),
                ("memory", models.TextField(default="{}")),
                (
                    "clerk",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.clerk",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="clerks",
                        to="world.room",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stalls",
                        to="world.run",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["daily", "-depth", "-kills"], name="deepest_runs"),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(fields=("player", "daily"), name="one_try_a_day"),
        ),
        migrations.AddConstraint(
            model_name="room",
            constraint=models.UniqueConstraint(fields=("run", "depth"), name="one_room_a_depth"),
        ),
        migrations.AddConstraint(
            model_name="sighting",
            constraint=models.UniqueConstraint(fields=("player", "monster"), name="met_once"),
        ),
        migrations.AddConstraint(
            model_name="stall",
            constraint=models.UniqueConstraint(fields=("run", "clerk"), name="one_stall_a_clerk"),
        ),
    ]
