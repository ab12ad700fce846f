from typing import Any

import django.core.validators
from django.db import migrations, models

import dragons.heroes.models


def keep_closed(apps: Any, schema_editor: Any) -> None:
    gates = apps.get_model("heroes", "Gate").objects.using(schema_editor.connection.alias)
    if gates.filter(open=False).exists():
        gates.update(entry="closed")


class Migration(migrations.Migration):
    dependencies = [
        ("heroes", "0007_parties"),
    ]

    operations = [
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
        migrations.RunPython(keep_closed),
        migrations.RemoveField(model_name="gate", name="open"),
    ]
