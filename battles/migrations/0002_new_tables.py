import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import battles.mode
import battles.models.battle


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0001_initial"),
        ("catalog", "0002_new_tables"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="battle",
            name="live_battles",
        ),
        migrations.RemoveIndex(
            model_name="battle",
            name="battles_to_watch",
        ),
        migrations.RenameField(
            model_name="standing",
            old_name="doubt",
            new_name="deviation",
        ),
        migrations.RenameField(
            model_name="battle",
            old_name="due",
            new_name="next_check",
        ),
        migrations.AlterModelOptions(
            name="standing",
            options={"verbose_name": "ladder standing"},
        ),
        migrations.RemoveField(
            model_name="battle",
            name="title",
        ),
        migrations.AddField(
            model_name="battle",
            name="finished",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="battle",
            name="packed",
            field=models.BinaryField(null=True),
        ),
        migrations.AddField(
            model_name="challenge",
            name="adventure",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="catalog.adventure",
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="difficulty",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="challenge",
            name="games",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="challenge",
            name="removed",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="chatline",
            name="conversation",
            field=models.CharField(default="", max_length=100),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="logrow",
            name="seal",
            field=models.BigIntegerField(db_default=0),
        ),
        migrations.AddField(
            model_name="member",
            name="hero_class",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="catalog.heroclass",
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="share",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="standing",
            name="met",
            field=models.TextField(default="{}"),
        ),
        migrations.AddField(
            model_name="standing",
            name="met_on",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="standing",
            name="seasoning",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="standing",
            name="struck_off",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="battle",
            name="kind",
            field=models.CharField(choices=battles.mode.choices, max_length=20),
        ),
        migrations.AlterField(
            model_name="challenge",
            name="closed",
            field=models.CharField(
                blank=True,
                choices=[("begun", "begun"), ("cancelled", "cancelled"), ("declined", "declined")],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="result",
            name="battle",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="results",
                to="battles.battle",
            ),
        ),
        migrations.AddIndex(
            model_name="battle",
            index=models.Index(
                condition=models.Q(("finished", False)), fields=["next_check"], name="live_battles"
            ),
        ),
        migrations.AddIndex(
            model_name="battle",
            index=models.Index(
                condition=models.Q(("finished", False), ("listed", True)),
                fields=["-id"],
                name="battles_to_watch",
            ),
        ),
        migrations.AddIndex(
            model_name="battle",
            index=models.Index(
                condition=models.Q(("finished", True), ("packed__isnull", True)),
                fields=["id"],
                name="battles_to_pack",
            ),
        ),
        migrations.AddIndex(
            model_name="chatline",
            index=models.Index(fields=["conversation", "-id"], name="latest_chat_lines"),
        ),
        migrations.CreateModel(
            name="Dictionary",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "kind",
                        "number",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("number", models.PositiveBigIntegerField()),
                ("compressed", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Night",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=battles.models.battle.new_code, max_length=16, unique=True
                    ),
                ),
                (
                    "television",
                    models.CharField(
                        db_index=True, default=battles.models.battle.new_code, max_length=16
                    ),
                ),
                ("kind", models.CharField(max_length=10)),
                ("adventure", models.PositiveBigIntegerField(default=0)),
                ("clock", models.PositiveIntegerField()),
                ("games", models.PositiveSmallIntegerField()),
                ("minutes", models.PositiveSmallIntegerField()),
                ("step", models.PositiveIntegerField(default=0)),
                ("draw", models.JSONField(default=list)),
                ("opened", models.FloatField()),
                ("started", models.FloatField(null=True)),
                ("until", models.FloatField(null=True)),
                ("outage", models.FloatField(default=0)),
                ("ended", models.FloatField(null=True)),
                ("following", models.CharField(blank=True, max_length=16)),
                (
                    "format",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="catalog.format",
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "game night",
                "indexes": [
                    models.Index(
                        condition=models.Q(("ended", None)), fields=["id"], name="open_nights"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="SavedLoadout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=24)),
                ("code", models.TextField()),
                ("current", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "name"), name="one_loadout_of_a_name"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("current", True)),
                        fields=("player",),
                        name="one_current_loadout",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="TrustedDate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("moved_on", models.DateField()),
            ],
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("status", models.CharField(blank=True, max_length=10)),
                ("tally", models.JSONField(default=list)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="battles.night",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("night", "player"), name="one_entry")
                ],
            },
        ),
        migrations.CreateModel(
            name="Bout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("called", models.FloatField()),
                ("battle", models.CharField(blank=True, max_length=16)),
                ("fought", models.JSONField(default=list)),
                ("wins", models.JSONField(default=list)),
                ("result", models.CharField(blank=True, max_length=10)),
                (
                    "one",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="battles.entrant",
                    ),
                ),
                (
                    "two",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="battles.entrant",
                    ),
                ),
                (
                    "winner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="battles.entrant",
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bouts",
                        to="battles.night",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("result", "")), fields=["night"], name="open_bouts"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("night", "number"), name="one_bout_a_tie")
                ],
            },
        ),
    ]
