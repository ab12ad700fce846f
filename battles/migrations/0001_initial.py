import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import battles.models.battle
import battles.models.challenge


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("catalog", "0001_initial"),
        ("heroes", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Battle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=16, unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("duel", "duel between players"),
                            ("spar", "duel with the Dragon Master"),
                            ("delve", "dungeon fight"),
                            ("raid", "raid"),
                        ],
                        max_length=5,
                    ),
                ),
                ("title", models.TextField()),
                ("listed", models.BooleanField(default=False)),
                ("setup", models.TextField()),
                ("seed", models.CharField(max_length=64)),
                ("started", models.FloatField()),
                ("clock", models.PositiveIntegerField(default=0)),
                ("reprieve", models.FloatField(default=0)),
                ("due", models.FloatField(null=True)),
                ("record", models.TextField(blank=True)),
                ("rematch", models.CharField(blank=True, max_length=16)),
            ],
        ),
        migrations.CreateModel(
            name="Challenge",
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
                ("listed", models.BooleanField(default=False)),
                ("expires", models.DateTimeField(default=battles.models.challenge.tomorrow)),
                (
                    "closed",
                    models.CharField(
                        blank=True,
                        choices=[("cancelled", "cancelled"), ("declined", "declined")],
                        max_length=10,
                    ),
                ),
                (
                    "battle",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="battles.battle",
                    ),
                ),
                (
                    "elder",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="catalog.monster",
                    ),
                ),
                (
                    "format",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="catalog.format",
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="challenges",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "invited",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=200)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "battle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat",
                        to="battles.battle",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name="LogRow",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "battle",
                        "round",
                        "seat",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("round", models.SmallIntegerField()),
                ("seat", models.SmallIntegerField()),
                ("move", models.SmallIntegerField()),
                ("target", models.SmallIntegerField()),
                ("at", models.FloatField()),
                (
                    "battle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="battles.battle",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "challenge",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="battles.challenge",
                    ),
                ),
                (
                    "hero",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="heroes.hero",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player",
                        "battle",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("verdict", models.CharField(max_length=5)),
                ("gained", models.PositiveBigIntegerField(default=0)),
                ("rating", models.FloatField(null=True)),
                (
                    "battle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="battles.battle",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seeker",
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
                ("rating", models.FloatField()),
                ("since", models.FloatField()),
                ("seen", models.FloatField(db_index=True)),
                (
                    "format",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="catalog.format",
                    ),
                ),
                (
                    "hero",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="heroes.hero",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("rating", models.FloatField(default=1500.0)),
                ("doubt", models.FloatField(default=350.0)),
                ("score", models.FloatField(default=0)),
                ("won", models.PositiveIntegerField(default=0)),
                ("lost", models.PositiveIntegerField(default=0)),
                ("drawn", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="KeptReview",
            fields=[
                (
                    "battle",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="battles.battle",
                    ),
                ),
                ("findings", models.TextField()),
            ],
        ),
        migrations.AddIndex(
            model_name="battle",
            index=models.Index(
                condition=models.Q(("due__isnull", False)), fields=["due"], name="live_battles"
            ),
        ),
        migrations.AddIndex(
            model_name="battle",
            index=models.Index(
                condition=models.Q(("due__isnull", False), ("listed", True)),
                fields=["-id"],
                name="battles_to_watch",
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(fields=["-score", "player"], name="ladder"),
        ),
        migrations.AddIndex(
            model_name="challenge",
            index=models.Index(fields=["host", "battle", "expires"], name="challenges_made"),
        ),
        migrations.AddIndex(
            model_name="challenge",
            index=models.Index(fields=["invited", "battle", "expires"], name="challenges_received"),
        ),
        migrations.AddIndex(
            model_name="challenge",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["battle", "expires"],
                name="challenges_listed",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                fields=("challenge", "player"), name="one_seat_to_a_player"
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("rating__isnull", False)),
                fields=["player", "battle", "rating"],
                name="rated_results",
            ),
        ),
    ]
