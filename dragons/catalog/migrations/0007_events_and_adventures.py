import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
from django.db import migrations, models

import dragons.catalog.models.adventures


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0006_relics_and_upgrades"),
    ]

    operations = [
        migrations.AddField(
            model_name="pacing",
            name="camp_doors",
            field=models.IntegerField(
                default=10,
                help_text="How often a door leads to a camp. From 0 to 1,000.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1000),
                ],
            ),
        ),
        migrations.AddField(
            model_name="pacing",
            name="camp_heals",
            field=models.IntegerField(
                default=60,
                help_text="Percent of full health that a camp's rest gives. From 1 to 100.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(100),
                ],
            ),
        ),
        migrations.AddField(
            model_name="pacing",
            name="event_doors",
            field=models.IntegerField(
                default=25,
                help_text="How often a door leads to an event. From 0 to 1,000.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1000),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="pacing",
            name="fight_doors",
            field=models.IntegerField(
                default=50,
                help_text="How often a door leads to a fight, against the other kinds. From 1 to 1,000.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(1000),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="region",
            name="position",
            field=models.IntegerField(
                help_text="The first begins every run. The others are chosen on the way. From 1 to 1,000.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(1000),
                ],
            ),
        ),
        migrations.CreateModel(
            name="Choice",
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
                        help_text="As players read it. Imports match on it.", max_length=60
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Kept by those who have it, and offered to no one else.",
                    ),
                ),
                (
                    "needs_attribute",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("strength", "strength"),
                            ("dexterity", "dexterity"),
                            ("intelligence", "intelligence"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "needs_score",
                    models.IntegerField(
                        default=0,
                        help_text="The least total of that attribute. From 0 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "needs_style",
                    models.FloatField(
                        default=0,
                        help_text="The least style of the hero's clothes. From 0 to 1.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                    ),
                ),
                (
                    "blurb",
                    models.CharField(
                        help_text="What came of it.", max_length=300, verbose_name="result"
                    ),
                ),
                (
                    "after",
                    models.IntegerField(
                        default=5,
                        help_text="The least number of rooms before the sequel. From 1 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "chance",
                    models.IntegerField(
                        default=100,
                        help_text="Percent chance that it succeeds. From 1 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "failure",
                    models.CharField(
                        blank=True, help_text="What came of it, if it fails.", max_length=300
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        blank=True,
                        help_text="An item that it leaves on the floor.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.item",
                    ),
                ),
                (
                    "needs_class",
                    models.ForeignKey(
                        blank=True,
                        help_text="Open to this class alone.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="catalog.heroclass",
                    ),
                ),
                (
                    "needs_item",
                    models.ForeignKey(
                        blank=True,
                        help_text="Open only to one who wears it.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.item",
                    ),
                ),
                (
                    "needs_relic",
                    models.ForeignKey(
                        blank=True,
                        help_text="Open only to one who holds it.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.relic",
                    ),
                ),
                (
                    "relic",
                    models.ForeignKey(
                        blank=True,
                        help_text="A relic or a curse that it gives.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.relic",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ChoiceEffect",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "on_failure",
                    models.BooleanField(
                        default=False,
                        help_text="If the choice fails, only the effects ticked here act.",
                    ),
                ),
                (
                    "effect",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.effect",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="effect_slots",
                        to="catalog.choice",
                    ),
                ),
            ],
            options={
                "verbose_name": "effect",
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Difficulty",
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
                        help_text="As players read it. Imports match on it.", max_length=60
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Kept by those who have it, and offered to no one else.",
                    ),
                ),
                (
                    "blurb",
                    models.CharField(
                        blank=True, help_text="A line for players to read.", max_length=200
                    ),
                ),
                (
                    "setting",
                    models.CharField(
                        blank=True,
                        choices=dragons.catalog.models.adventures.settings,
                        help_text="A number of the pacing to change.",
                        max_length=30,
                    ),
                ),
                (
                    "change",
                    models.IntegerField(
                        default=0,
                        help_text="Percent more of that number. From -100 to 400.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(400),
                        ],
                    ),
                ),
                (
                    "bearers",
                    models.CharField(
                        choices=[
                            ("monsters", "monsters"),
                            ("elites", "elites"),
                            ("dragons", "dragons"),
                        ],
                        default="monsters",
                        help_text="Who has its effects. The master counts among the dragons.",
                        max_length=10,
                    ),
                ),
                (
                    "position",
                    models.IntegerField(
                        help_text="Its place. Each keeps the rules of those before it. From 1 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "relic",
                    models.ForeignKey(
                        blank=True,
                        help_text="A relic or a curse with which the hero sets out.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.relic",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "difficulties",
                "ordering": ["name"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="DifficultyEffect",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "effect",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.effect",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="effect_slots",
                        to="catalog.difficulty",
                    ),
                ),
            ],
            options={
                "verbose_name": "effect",
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Event",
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
                        help_text="As players read it. Imports match on it.", max_length=60
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Kept by those who have it, and offered to no one else.",
                    ),
                ),
                (
                    "blurb",
                    models.CharField(
                        blank=True, help_text="A line for players to read.", max_length=200
                    ),
                ),
                (
                    "art",
                    models.CharField(
                        help_text="The picture, drawn in the two colours.", max_length=30
                    ),
                ),
                (
                    "colour",
                    models.CharField(
                        default="#888888",
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^#[0-9a-fA-F]{6}\\Z", "Write a colour like #c0392b."
                            )
                        ],
                    ),
                ),
                (
                    "accent",
                    models.CharField(
                        default="#f0c05a",
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^#[0-9a-fA-F]{6}\\Z", "Write a colour like #c0392b."
                            )
                        ],
                    ),
                ),
                (
                    "needs_attribute",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("strength", "strength"),
                            ("dexterity", "dexterity"),
                            ("intelligence", "intelligence"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "needs_score",
                    models.IntegerField(
                        default=0,
                        help_text="The least total of that attribute. From 0 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "needs_style",
                    models.FloatField(
                        default=0,
                        help_text="The least style of the hero's clothes. From 0 to 1.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                    ),
                ),
                ("text", models.CharField(help_text="What the hero finds.", max_length=400)),
                (
                    "min_depth",
                    models.IntegerField(
                        default=1,
                        help_text="The least depth at which it is met. From 1 to 1,000,000.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                    ),
                ),
                (
                    "clerk",
                    models.ForeignKey(
                        blank=True,
                        help_text="It happens beside this clerk, and not behind an event's door.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.clerk",
                    ),
                ),
                (
                    "needs_class",
                    models.ForeignKey(
                        blank=True,
                        help_text="Open to this class alone.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="catalog.heroclass",
                    ),
                ),
                (
                    "needs_item",
                    models.ForeignKey(
                        blank=True,
                        help_text="Open only to one who wears it.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.item",
                    ),
                ),
                (
                    "needs_relic",
                    models.ForeignKey(
                        blank=True,
                        help_text="Open only to one who holds it.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.relic",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="choice",
            name="event",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="choices",
                to="catalog.event",
            ),
        ),
        migrations.AddField(
            model_name="choice",
            name="sequel",
            field=models.ForeignKey(
                blank=True,
                help_text="An event that it brings on later in the run.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="catalog.event",
            ),
        ),
        migrations.CreateModel(
            name="Achievement",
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
                        help_text="As players read it. Imports match on it.", max_length=60
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Kept by those who have it, and offered to no one else.",
                    ),
                ),
                (
                    "blurb",
                    models.CharField(
                        blank=True, help_text="A line for players to read.", max_length=200
                    ),
                ),
                (
                    "feat",
                    models.CharField(
                        blank=True, choices=dragons.catalog.models.adventures.feats, max_length=20
                    ),
                ),
                (
                    "number",
                    models.IntegerField(
                        default=0,
                        help_text="The N of the feat. From 0 to 1,000,000.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                    ),
                ),
                (
                    "at_most",
                    models.BooleanField(
                        default=False, help_text="N or fewer, in place of N or more."
                    ),
                ),
                ("victory", models.BooleanField(default=False, help_text="The run must be won.")),
                ("daily", models.BooleanField(default=False, help_text="The run must be a daily.")),
                (
                    "hero_class",
                    models.ForeignKey(
                        blank=True,
                        help_text="For this class alone.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="catalog.heroclass",
                        verbose_name="class",
                    ),
                ),
                (
                    "relic",
                    models.ForeignKey(
                        blank=True,
                        help_text="No one is offered it until they have earned this.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.relic",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        blank=True,
                        help_text="No one meets it until they have earned this.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.event",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="EventEffect",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "effect",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.effect",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="effect_slots",
                        to="catalog.event",
                    ),
                ),
            ],
            options={
                "verbose_name": "effect",
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Twist",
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
                        help_text="As players read it. Imports match on it.", max_length=60
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Kept by those who have it, and offered to no one else.",
                    ),
                ),
                (
                    "blurb",
                    models.CharField(
                        blank=True, help_text="A line for players to read.", max_length=200
                    ),
                ),
                (
                    "setting",
                    models.CharField(
                        blank=True,
                        choices=dragons.catalog.models.adventures.settings,
                        help_text="A number of the pacing to change.",
                        max_length=30,
                    ),
                ),
                (
                    "change",
                    models.IntegerField(
                        default=0,
                        help_text="Percent more of that number. From -100 to 400.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(400),
                        ],
                    ),
                ),
                (
                    "bearers",
                    models.CharField(
                        choices=[
                            ("monsters", "monsters"),
                            ("elites", "elites"),
                            ("dragons", "dragons"),
                        ],
                        default="monsters",
                        help_text="Who has its effects. The master counts among the dragons.",
                        max_length=10,
                    ),
                ),
                (
                    "relic",
                    models.ForeignKey(
                        blank=True,
                        help_text="A relic or a curse with which the hero sets out.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.relic",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="TwistEffect",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "effect",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.effect",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="effect_slots",
                        to="catalog.twist",
                    ),
                ),
            ],
            options={
                "verbose_name": "effect",
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Adventure",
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
                        help_text="As players read it. Imports match on it.", max_length=60
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Kept by those who have it, and offered to no one else.",
                    ),
                ),
                (
                    "blurb",
                    models.CharField(
                        blank=True, help_text="A line for players to read.", max_length=200
                    ),
                ),
                (
                    "art",
                    models.CharField(
                        help_text="The picture, drawn in the two colours.", max_length=30
                    ),
                ),
                (
                    "colour",
                    models.CharField(
                        default="#888888",
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^#[0-9a-fA-F]{6}\\Z", "Write a colour like #c0392b."
                            )
                        ],
                    ),
                ),
                (
                    "accent",
                    models.CharField(
                        default="#f0c05a",
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^#[0-9a-fA-F]{6}\\Z", "Write a colour like #c0392b."
                            )
                        ],
                    ),
                ),
                ("premise", models.CharField(help_text="Read at the gate.", max_length=400)),
                (
                    "regions",
                    models.IntegerField(
                        default=3,
                        help_text="How many regions come before the lair. From 1 to 20.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                    ),
                ),
                (
                    "lair",
                    models.CharField(help_text="The name of the last two rooms.", max_length=60),
                ),
                ("ending", models.CharField(help_text="Read after that defeat.", max_length=800)),
                (
                    "master",
                    models.ForeignKey(
                        help_text="Whose defeat wins the run.",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.monster",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="adventure_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="difficulty",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("name"),
                name="difficulty_name_is_unique",
                violation_error_message="Another row has this name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("name"),
                name="event_name_is_unique",
                violation_error_message="Another row has this name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="choice",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("name"),
                name="choice_name_is_unique",
                violation_error_message="Another row has this name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="achievement",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("name"),
                name="achievement_name_is_unique",
                violation_error_message="Another row has this name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="twist",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("name"),
                name="twist_name_is_unique",
                violation_error_message="Another row has this name.",
            ),
        ),
    ]
