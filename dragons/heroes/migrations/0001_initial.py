import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import dragons.heroes.names


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("catalog", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Gate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("open", models.BooleanField(default=True, verbose_name="sign-ups are open")),
            ],
            options={
                "verbose_name": "sign-ups",
                "verbose_name_plural": "sign-ups",
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=24, unique=True, validators=[dragons.heroes.names.validate_name]
                    ),
                ),
                ("skeleton", models.TextField(editable=False, unique=True)),
                (
                    "is_active",
                    models.BooleanField(
                        default=True, help_text="Untick to ban.", verbose_name="may play"
                    ),
                ),
                ("is_staff", models.BooleanField(default=False, verbose_name="may use the admin")),
                ("joined", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("seen", models.DateTimeField(db_index=True, editable=False, null=True)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Hero",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=24, validators=[dragons.heroes.names.validate_name]
                    ),
                ),
                ("experience", models.PositiveBigIntegerField(help_text="In tenths of a point.")),
                ("health", models.PositiveBigIntegerField()),
                ("mana", models.PositiveBigIntegerField()),
                ("gold", models.PositiveBigIntegerField(default=0)),
                (
                    "strength",
                    models.PositiveIntegerField(default=0, help_text="Skill points spent on it."),
                ),
                (
                    "dexterity",
                    models.PositiveIntegerField(default=0, help_text="Skill points spent on it."),
                ),
                (
                    "intelligence",
                    models.PositiveIntegerField(default=0, help_text="Skill points spent on it."),
                ),
                ("fight", models.CharField(blank=True, editable=False, max_length=16)),
                ("paid_on", models.DateField(editable=False, null=True)),
                ("paid", models.PositiveBigIntegerField(default=0, editable=False)),
                ("born", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("died", models.DateTimeField(editable=False, null=True)),
                (
                    "edition",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="catalog.edition",
                    ),
                ),
                (
                    "hero_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        to="catalog.heroclass",
                        verbose_name="class",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="heroes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "heroes",
            },
        ),
        migrations.AddField(
            model_name="player",
            name="hero",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="heroes.hero",
            ),
        ),
        migrations.CreateModel(
            name="Lesson",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "hero",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lessons",
                        to="heroes.hero",
                    ),
                ),
                (
                    "perk",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.perk",
                    ),
                ),
                (
                    "spell",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.move",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Possession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("durability", models.PositiveIntegerField(default=0)),
                (
                    "slot",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("main_hand", "main hand"),
                            ("off_hand", "off hand"),
                            ("helmet", "helmet"),
                            ("chest", "chest"),
                            ("gloves", "gloves"),
                            ("boots", "boots"),
                            ("clothes", "clothes"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "hero",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="possessions",
                        to="heroes.hero",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.item",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("slot", ""), _negated=True),
                        fields=("hero", "slot"),
                        name="one_item_to_a_slot",
                    )
                ],
            },
        ),
    ]
