import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import dragons.heroes.models


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("catalog", "0002_new_tables"),
        ("heroes", "0001_initial"),
    ]

    operations = [
        migrations.RenameField(
            model_name="hero",
            old_name="fight",
            new_name="battle_code",
        ),
        migrations.AlterModelOptions(
            name="gate",
            options={
                "verbose_name": "name and sign-ups",
                "verbose_name_plural": "name and sign-ups",
            },
        ),
        migrations.AddField(
            model_name="gate",
            name="entry",
            field=models.CharField(
                choices=[
                    ("open", "Open: anyone may look and join"),
                    ("invitation", "By invitation: only players may look, and the invited join"),
                    ("closed", "Closed: only players may look, and no one joins"),
                ],
                default="open",
                max_length=10,
                verbose_name="the world is",
            ),
        ),
        migrations.AddField(
            model_name="gate",
            name="links_let_in",
            field=models.BooleanField(
                default=False,
                help_text="Any player can then bring in anyone, for as long as their link is open.",
                verbose_name="a player's challenge, party or game-night link is an invitation too",
            ),
        ),
        migrations.AddField(
            model_name="gate",
            name="name",
            field=models.CharField(
                default="Warriors and Dragons",
                help_text="At the top of every page. Strangers see it too.",
                max_length=40,
                verbose_name="name of the world",
            ),
        ),
        migrations.AddField(
            model_name="gate",
            name="welcome",
            field=models.CharField(
                blank=True,
                help_text="On the first page, and at the camp.",
                max_length=160,
                verbose_name="welcome line",
            ),
        ),
        migrations.AddField(
            model_name="hero",
            name="appearance",
            field=models.CharField(blank=True, editable=False, max_length=20),
        ),
        migrations.AddField(
            model_name="hero",
            name="offer",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="hero",
            name="party",
            field=models.CharField(blank=True, db_index=True, editable=False, max_length=16),
        ),
        migrations.AddField(
            model_name="hero",
            name="shelved",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="lesson",
            name="relic",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="catalog.relic",
            ),
        ),
        migrations.AddField(
            model_name="lesson",
            name="upgrade",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="catalog.upgrade",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="caseless_skeleton",
            field=models.TextField(default="", editable=False),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="player",
            name="deleted",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="links_revoked",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="lookalike",
            field=models.PositiveBigIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="mutes",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AlterField(
            model_name="player",
            name="skeleton",
            field=models.TextField(editable=False),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("deleted", True)), fields=["id"], name="deleted_players"
            ),
        ),
        migrations.CreateModel(
            name="Invitation",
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
                        default=dragons.heroes.models.new_invitation_code,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "note",
                    models.CharField(
                        blank=True,
                        help_text="Only the admin shows it.",
                        max_length=60,
                        verbose_name="for",
                    ),
                ),
                (
                    "uses",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="How many may join by it.",
                        validators=[django.core.validators.MinValueValidator(1)],
                    ),
                ),
                ("used", models.PositiveSmallIntegerField(default=0, editable=False)),
                (
                    "last_day",
                    models.DateField(
                        default=dragons.heroes.models.in_a_week,
                        help_text="It ends at midnight, UTC.",
                    ),
                ),
                (
                    "revoked",
                    models.BooleanField(default=False, help_text="Those who have joined stay."),
                ),
                ("makes_admin", models.BooleanField(default=False, editable=False)),
            ],
        ),
        migrations.CreateModel(
            name="LinkUse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("session_key", models.CharField(max_length=40)),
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
    ]
