import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
from django.db import migrations, models

import dragons.catalog.models.adventures
import dragons.catalog.models.effects


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0001_initial"),
    ]

    operations = [
        migrations.RenameField(
            model_name="move",
            old_name="effect",
            new_name="stance",
        ),
        migrations.RenameField(
            model_name="move",
            old_name="status",
            new_name="status_name",
        ),
        migrations.AddField(
            model_name="delivery",
            name="cells",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="format",
            name="dealt",
            field=models.BooleanField(
                default=False, help_text="With kits: each gets a random loadout."
            ),
        ),
        migrations.AddField(
            model_name="heroclass",
            name="stamina",
            field=models.IntegerField(
                default=100,
                help_text="Percent that it gets of a format's extra health. It evens Epic duels. From 0 to 300.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(300),
                ],
            ),
        ),
        migrations.AddField(
            model_name="monster",
            name="boss",
            field=models.BooleanField(default=False, help_text="Drawn at the size of a boss."),
        ),
        migrations.AddField(
            model_name="monster",
            name="says",
            field=models.CharField(
                blank=True, help_text="Its line as a fight begins.", max_length=200
            ),
        ),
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
        migrations.AddField(
            model_name="pacing",
            name="night_rations",
            field=models.IntegerField(
                default=3,
                help_text="The rations that another night at a camp takes. From 1 to 100.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(100),
                ],
            ),
        ),
        migrations.AddField(
            model_name="pacing",
            name="relic_price",
            field=models.IntegerField(
                default=240,
                help_text="A relic's base price, which grows as gold does. From 1 to 100,000.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(100000),
                ],
            ),
        ),
        migrations.AddField(
            model_name="perk",
            name="build",
            field=models.CharField(
                blank=True,
                help_text="The way of playing that it feeds, such as Riposte.",
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="clerk",
            name="art",
            field=models.CharField(max_length=70, verbose_name="picture"),
        ),
        migrations.AlterField(
            model_name="heroclass",
            name="art",
            field=models.CharField(max_length=70, verbose_name="picture"),
        ),
        migrations.AlterField(
            model_name="item",
            name="art",
            field=models.CharField(max_length=70, verbose_name="picture"),
        ),
        migrations.AlterField(
            model_name="monster",
            name="art",
            field=models.CharField(max_length=70, verbose_name="picture"),
        ),
        migrations.AlterField(
            model_name="monster",
            name="role",
            field=models.CharField(
                choices=[
                    ("monster", "monster: met in the dungeon"),
                    ("dragon", "dragon: brought to duels by the Dragon Master"),
                    ("elder", "elder: fought by a party in a raid"),
                    ("master", "master: the dungeon's last boss, who thinks and shows no intent"),
                ],
                default="monster",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="monstermove",
            name="enraged",
            field=models.BooleanField(
                default=False,
                help_text="Once enraged, as at half health, it uses only the moves ticked here.",
            ),
        ),
        migrations.AlterField(
            model_name="move",
            name="power",
            field=models.IntegerField(
                help_text="A new hero's damage or healing. For a guard, the percent blocked. From 0 to 1,000.",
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
            name="art",
            field=models.CharField(max_length=70, verbose_name="picture"),
        ),
        migrations.AlterField(
            model_name="region",
            name="dragon",
            field=models.ForeignKey(
                help_text="Its boss, who waits in its last room.",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="catalog.monster",
            ),
        ),
        migrations.AlterField(
            model_name="region",
            name="position",
            field=models.IntegerField(
                help_text="Its place in the order. The first begins every run. From 1 to 1,000.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(1000),
                ],
            ),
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
                ("art", models.CharField(max_length=70, verbose_name="picture")),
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
                    "published",
                    models.BooleanField(
                        default=False, help_text="Until then it is a draft, which only editors see."
                    ),
                ),
                ("premise", models.CharField(help_text="Read at the gate.", max_length=400)),
                (
                    "region_rooms",
                    models.IntegerField(
                        default=10,
                        help_text="The length of each region. From 5 to 15.",
                        validators=[
                            django.core.validators.MinValueValidator(5),
                            django.core.validators.MaxValueValidator(15),
                        ],
                    ),
                ),
                (
                    "regions",
                    models.IntegerField(
                        blank=True,
                        help_text="How many regions come before the lair. If empty, all. From 1 to 20.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                    ),
                ),
                (
                    "bosses",
                    models.CharField(
                        default="Boss",
                        help_text="The word on the door of a region's last room.",
                        max_length=20,
                    ),
                ),
                (
                    "forks",
                    models.BooleanField(
                        default=False,
                        help_text="Players choose each region after the first. If not, in order.",
                    ),
                ),
                (
                    "common_regions",
                    models.BooleanField(
                        default=False,
                        help_text="It also has the regions that belong to no adventure.",
                    ),
                ),
                (
                    "common_events",
                    models.BooleanField(
                        default=False,
                        help_text="It also has the events that belong to no adventure.",
                    ),
                ),
                (
                    "lair",
                    models.CharField(help_text="The name of the last two rooms.", max_length=60),
                ),
                ("ending", models.CharField(help_text="Read after that defeat.", max_length=800)),
                (
                    "endless",
                    models.BooleanField(
                        default=False,
                        help_text="A winner can go on down. If not, the hero retires.",
                    ),
                ),
                (
                    "master",
                    models.ForeignKey(
                        help_text="Whose defeat wins the run.",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.monster",
                    ),
                ),
                (
                    "pacing",
                    models.ForeignKey(
                        blank=True,
                        help_text="If empty, the world's.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.pacing",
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
        migrations.CreateModel(
            name="ClassPartyMove",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "move",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.move",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="party_move_slots",
                        to="catalog.heroclass",
                    ),
                ),
            ],
            options={
                "verbose_name": "party move",
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="KitSpare",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "move",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.move",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="spare_slots",
                        to="catalog.kit",
                    ),
                ),
            ],
            options={
                "verbose_name": "spare",
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Passive",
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
                    "protection",
                    models.FloatField(
                        default=0,
                        help_text="At 1 in all, 25% to 40% of physical damage is taken. From 0 to 1.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                    ),
                ),
                (
                    "resist_fire",
                    models.IntegerField(
                        default=0,
                        help_text="Percent less fire damage. Counts up to 75. From -100 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "resist_ice",
                    models.IntegerField(
                        default=0,
                        help_text="Percent less ice damage. Counts up to 75. From -100 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "resist_lightning",
                    models.IntegerField(
                        default=0,
                        help_text="Percent less lightning. Counts up to 75. From -100 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "leech",
                    models.IntegerField(
                        default=0,
                        help_text="Percent of damage dealt that comes back as health. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "thorns",
                    models.IntegerField(
                        default=0,
                        help_text="Percent of melee damage taken that is dealt back. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "strength",
                    models.IntegerField(
                        default=0,
                        help_text="Added to Strength. From -100 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "dexterity",
                    models.IntegerField(
                        default=0,
                        help_text="Added to Dexterity. From -100 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "intelligence",
                    models.IntegerField(
                        default=0,
                        help_text="Added to Intelligence. From -100 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "health",
                    models.IntegerField(
                        default=0,
                        help_text="Added to full health. From -1,000 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(-1000),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "mana",
                    models.IntegerField(
                        default=0,
                        help_text="Added to full mana. From -1,000 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(-1000),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "speed",
                    models.IntegerField(
                        default=0,
                        help_text="Added to speed. From -100 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "regain",
                    models.IntegerField(
                        default=0,
                        help_text="Mana regained each round. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "melee",
                    models.IntegerField(
                        default=0,
                        help_text="Percent more melee damage. From -100 to 500.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(500),
                        ],
                    ),
                ),
                (
                    "ranged",
                    models.IntegerField(
                        default=0,
                        help_text="Percent more ranged damage. From -100 to 500.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(500),
                        ],
                    ),
                ),
                (
                    "fire",
                    models.IntegerField(
                        default=0,
                        help_text="Percent more fire damage. From -100 to 500.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(500),
                        ],
                    ),
                ),
                (
                    "ice",
                    models.IntegerField(
                        default=0,
                        help_text="Percent more ice damage. From -100 to 500.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(500),
                        ],
                    ),
                ),
                (
                    "lightning",
                    models.IntegerField(
                        default=0,
                        help_text="Percent more lightning damage. From -100 to 500.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(500),
                        ],
                    ),
                ),
                (
                    "icon",
                    models.CharField(
                        choices=[
                            ("burn", "burn"),
                            ("bleed", "bleed"),
                            ("chill", "chill"),
                            ("shock", "shock"),
                            ("skull", "skull"),
                            ("potion", "potion"),
                            ("guard", "guard"),
                            ("heal", "heal"),
                            ("heart", "heart"),
                            ("mana", "mana"),
                            ("melee", "melee"),
                            ("speed", "speed"),
                            ("weight", "weight"),
                            ("clock", "clock"),
                            ("eye", "eye"),
                            ("star", "star"),
                            ("crown", "crown"),
                        ],
                        default="star",
                        max_length=10,
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="passive_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Picture",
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
                ("digest", models.CharField(max_length=32, verbose_name="picture")),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="picture_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Status",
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
                    "adjective",
                    models.CharField(help_text="What its bearer is: “poisoned”.", max_length=20),
                ),
                (
                    "arrival",
                    models.CharField(
                        blank=True,
                        help_text="Follows a name in the log: “turns green”. If empty, “is” and the adjective.",
                        max_length=60,
                    ),
                ),
                (
                    "icon",
                    models.CharField(
                        choices=[
                            ("burn", "burn"),
                            ("bleed", "bleed"),
                            ("chill", "chill"),
                            ("shock", "shock"),
                            ("skull", "skull"),
                            ("potion", "potion"),
                            ("guard", "guard"),
                            ("heal", "heal"),
                            ("heart", "heart"),
                            ("mana", "mana"),
                            ("melee", "melee"),
                            ("speed", "speed"),
                            ("weight", "weight"),
                            ("clock", "clock"),
                            ("eye", "eye"),
                            ("star", "star"),
                            ("crown", "crown"),
                        ],
                        default="star",
                        max_length=10,
                    ),
                ),
                (
                    "colour",
                    models.CharField(
                        choices=[
                            ("orange", "orange"),
                            ("red", "red"),
                            ("yellow", "yellow"),
                            ("green", "green"),
                            ("blue", "blue"),
                            ("purple", "purple"),
                            ("white", "white"),
                        ],
                        default="white",
                        max_length=10,
                    ),
                ),
                (
                    "rounds",
                    models.IntegerField(
                        default=2,
                        help_text="How long it lasts after the round in which it is given. From 1 to 200.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                    ),
                ),
                (
                    "stacks",
                    models.IntegerField(
                        default=1,
                        help_text="How often it adds up when given again. At 1 it is renewed. From 1 to 20.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                    ),
                ),
                (
                    "damage",
                    models.IntegerField(
                        default=0,
                        help_text="Percent of its strength that it deals each round. From 0 to 200.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(200),
                        ],
                    ),
                ),
                (
                    "absorbs",
                    models.IntegerField(
                        default=0,
                        help_text="Percent of its strength that it absorbs, in all. From 0 to 500.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(500),
                        ],
                    ),
                ),
                (
                    "dealt",
                    models.IntegerField(
                        default=0,
                        help_text="Percent more damage that its bearer's blows deal. From -100 to 200.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(200),
                        ],
                    ),
                ),
                (
                    "taken",
                    models.IntegerField(
                        default=0,
                        help_text="Percent more damage that its bearer takes from blows. From -100 to 200.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(200),
                        ],
                    ),
                ),
                (
                    "healing",
                    models.IntegerField(
                        default=0,
                        help_text="Percent more from heals. Potions and leech ignore it. From -100 to 200.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(200),
                        ],
                    ),
                ),
                (
                    "stuns",
                    models.BooleanField(
                        default=False, help_text="Its bearer cannot act while it lasts."
                    ),
                ),
                (
                    "immunity",
                    models.IntegerField(
                        default=0,
                        help_text="If not 0, it cannot be given while it lasts, nor for this many rounds. From 0 to 200.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(200),
                        ],
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "statuses",
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="status_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Trait",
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
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="trait_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Effect",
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
                    "when",
                    models.CharField(choices=dragons.catalog.models.effects.moments, max_length=20),
                ),
                (
                    "condition",
                    models.CharField(
                        blank=True, choices=dragons.catalog.models.effects.conditions, max_length=20
                    ),
                ),
                (
                    "condition_number",
                    models.IntegerField(
                        default=0,
                        help_text="The N of the condition, if it has one. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "action",
                    models.CharField(choices=dragons.catalog.models.effects.actions, max_length=20),
                ),
                (
                    "target",
                    models.CharField(
                        choices=dragons.catalog.models.effects.targets,
                        default="self",
                        max_length=20,
                    ),
                ),
                (
                    "amount",
                    models.IntegerField(
                        default=0,
                        help_text="Points, a percentage or a count. For a status that deals or absorbs damage, its strength. From -100 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "measure",
                    models.CharField(
                        choices=dragons.catalog.models.effects.measures,
                        default="points",
                        help_text="Points stay as they are. Power grows with the owner's best damage, as a move's.",
                        max_length=20,
                    ),
                ),
                (
                    "chance",
                    models.IntegerField(
                        default=100,
                        help_text="Percent chance that it acts. From 1 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "limit",
                    models.IntegerField(
                        default=0,
                        help_text="How many times it can act in a fight; 0 for no limit. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "condition_status",
                    models.ForeignKey(
                        blank=True,
                        help_text="The status that the condition asks about, if any.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.status",
                    ),
                ),
                (
                    "status",
                    models.ForeignKey(
                        blank=True,
                        help_text="The status to give or remove.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.status",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="effect_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="AdventureClass",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "hero_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.heroclass",
                        verbose_name="class",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="class_slots",
                        to="catalog.adventure",
                    ),
                ),
            ],
            options={
                "verbose_name": "class",
                "verbose_name_plural": "classes",
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Loadout",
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
                    "kit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="catalog.kit",
                    ),
                ),
                (
                    "passive",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.passive",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="loadout_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="KitPassive",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passive_slots",
                        to="catalog.kit",
                    ),
                ),
                (
                    "passive",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.passive",
                    ),
                ),
            ],
            options={
                "verbose_name": "passive",
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Image",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(db_index=True, max_length=32)),
                ("webp", models.BinaryField()),
                ("width", models.IntegerField()),
                ("height", models.IntegerField()),
                ("cut_out", models.BooleanField()),
                (
                    "picture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="images",
                        to="catalog.picture",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Relic",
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
                    "build",
                    models.CharField(
                        blank=True,
                        help_text="The way of playing that it feeds, such as Riposte.",
                        max_length=20,
                    ),
                ),
                (
                    "protection",
                    models.FloatField(
                        default=0,
                        help_text="At 1 in all, 25% to 40% of physical damage is taken. From 0 to 1.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                    ),
                ),
                (
                    "resist_fire",
                    models.IntegerField(
                        default=0,
                        help_text="Percent less fire damage. Counts up to 75. From -100 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "resist_ice",
                    models.IntegerField(
                        default=0,
                        help_text="Percent less ice damage. Counts up to 75. From -100 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "resist_lightning",
                    models.IntegerField(
                        default=0,
                        help_text="Percent less lightning. Counts up to 75. From -100 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "leech",
                    models.IntegerField(
                        default=0,
                        help_text="Percent of damage dealt that comes back as health. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "thorns",
                    models.IntegerField(
                        default=0,
                        help_text="Percent of melee damage taken that is dealt back. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "strength",
                    models.IntegerField(
                        default=0,
                        help_text="Added to Strength. From -100 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "dexterity",
                    models.IntegerField(
                        default=0,
                        help_text="Added to Dexterity. From -100 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "intelligence",
                    models.IntegerField(
                        default=0,
                        help_text="Added to Intelligence. From -100 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "health",
                    models.IntegerField(
                        default=0,
                        help_text="Added to full health. From -1,000 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(-1000),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "mana",
                    models.IntegerField(
                        default=0,
                        help_text="Added to full mana. From -1,000 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(-1000),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "speed",
                    models.IntegerField(
                        default=0,
                        help_text="Added to speed. From -100 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "regain",
                    models.IntegerField(
                        default=0,
                        help_text="Mana regained each round. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "melee",
                    models.IntegerField(
                        default=0,
                        help_text="Percent more melee damage. From -100 to 500.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(500),
                        ],
                    ),
                ),
                (
                    "ranged",
                    models.IntegerField(
                        default=0,
                        help_text="Percent more ranged damage. From -100 to 500.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(500),
                        ],
                    ),
                ),
                (
                    "fire",
                    models.IntegerField(
                        default=0,
                        help_text="Percent more fire damage. From -100 to 500.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(500),
                        ],
                    ),
                ),
                (
                    "ice",
                    models.IntegerField(
                        default=0,
                        help_text="Percent more ice damage. From -100 to 500.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(500),
                        ],
                    ),
                ),
                (
                    "lightning",
                    models.IntegerField(
                        default=0,
                        help_text="Percent more lightning damage. From -100 to 500.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(500),
                        ],
                    ),
                ),
                ("art", models.CharField(blank=True, max_length=70, verbose_name="picture")),
                (
                    "icon",
                    models.CharField(
                        choices=[
                            ("burn", "burn"),
                            ("bleed", "bleed"),
                            ("chill", "chill"),
                            ("shock", "shock"),
                            ("skull", "skull"),
                            ("potion", "potion"),
                            ("guard", "guard"),
                            ("heal", "heal"),
                            ("heart", "heart"),
                            ("mana", "mana"),
                            ("melee", "melee"),
                            ("speed", "speed"),
                            ("weight", "weight"),
                            ("clock", "clock"),
                            ("eye", "eye"),
                            ("star", "star"),
                            ("crown", "crown"),
                        ],
                        default="star",
                        max_length=10,
                    ),
                ),
                (
                    "colour",
                    models.CharField(
                        choices=[
                            ("orange", "orange"),
                            ("red", "red"),
                            ("yellow", "yellow"),
                            ("green", "green"),
                            ("blue", "blue"),
                            ("purple", "purple"),
                            ("white", "white"),
                        ],
                        default="white",
                        max_length=10,
                    ),
                ),
                (
                    "found",
                    models.CharField(
                        choices=[
                            ("elite", "elite: offered after an elite or a dragon"),
                            ("dragon", "dragon: offered only after a dragon"),
                            ("party", "party: offered only in a party, after an elite or a dragon"),
                            ("event", "event: given only by an event"),
                            ("curse", "curse: the price of another relic, or of an event"),
                        ],
                        default="elite",
                        max_length=10,
                    ),
                ),
                (
                    "style",
                    models.FloatField(
                        default=0,
                        help_text="Added to the style of the hero's clothes. From -1 to 1.",
                        validators=[
                            django.core.validators.MinValueValidator(-1),
                            django.core.validators.MaxValueValidator(1),
                        ],
                    ),
                ),
                (
                    "capacity",
                    models.IntegerField(
                        default=0,
                        help_text="Added to the backpack's capacity. From -100 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "disguises",
                    models.BooleanField(default=False, help_text="No clerk tires of an outfit."),
                ),
                (
                    "adventure",
                    models.ForeignKey(
                        blank=True,
                        help_text="It is met in this adventure alone. With none it is common to the world.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="catalog.adventure",
                    ),
                ),
                (
                    "hero_class",
                    models.ForeignKey(
                        blank=True,
                        help_text="Offered to this class alone. Leave empty for all.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="catalog.heroclass",
                        verbose_name="class",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="relic_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Upgrade",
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
                    "build",
                    models.CharField(
                        blank=True,
                        help_text="The way of playing that it feeds, such as Riposte.",
                        max_length=20,
                    ),
                ),
                (
                    "power",
                    models.IntegerField(
                        default=0,
                        help_text="Percent more power. From -90 to 300.",
                        validators=[
                            django.core.validators.MinValueValidator(-90),
                            django.core.validators.MaxValueValidator(300),
                        ],
                    ),
                ),
                (
                    "accuracy",
                    models.IntegerField(
                        default=0,
                        help_text="Added to the chance to hit. From -100 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "priority",
                    models.IntegerField(
                        default=0,
                        help_text="Added to the priority. From -5 to 5.",
                        validators=[
                            django.core.validators.MinValueValidator(-5),
                            django.core.validators.MaxValueValidator(5),
                        ],
                    ),
                ),
                (
                    "mana",
                    models.IntegerField(
                        default=0,
                        help_text="Added to the cost. From -100 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "cooldown",
                    models.IntegerField(
                        default=0,
                        help_text="Added to the cooldown. From -20 to 20.",
                        validators=[
                            django.core.validators.MinValueValidator(-20),
                            django.core.validators.MaxValueValidator(20),
                        ],
                    ),
                ),
                (
                    "interrupts",
                    models.BooleanField(default=False, help_text="It now ends a wind-up."),
                ),
                ("area", models.BooleanField(default=False, help_text="It now reaches every foe.")),
                (
                    "status",
                    models.ForeignKey(
                        blank=True,
                        help_text="What every unblocked hit leaves, in place of the move's own status.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="catalog.status",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="upgrade_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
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
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="catalog.relic",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "difficulties",
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="difficulty_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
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
                ("art", models.CharField(max_length=70, verbose_name="picture")),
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
                    "adventure",
                    models.ForeignKey(
                        blank=True,
                        help_text="It is met in this adventure alone. With none it is common to the world.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="catalog.adventure",
                    ),
                ),
                (
                    "clerk",
                    models.ForeignKey(
                        blank=True,
                        help_text="It happens beside this clerk, and not behind an event's door.",
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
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
                        on_delete=django.db.models.deletion.RESTRICT,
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
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="catalog.relic",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="event_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ItemEffect",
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
                        to="catalog.item",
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
            name="LoadoutMove",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "move",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.move",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="move_slots",
                        to="catalog.loadout",
                    ),
                ),
            ],
            options={
                "verbose_name": "move",
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="MonsterEffect",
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
                        to="catalog.monster",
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
            name="MoveEffect",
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
                        to="catalog.move",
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
            name="PassiveEffect",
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
                        to="catalog.passive",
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
            name="PerkEffect",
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
                        to="catalog.perk",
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
            name="RelicCurse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "curse",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="catalog.relic",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="curse_slots",
                        to="catalog.relic",
                    ),
                ),
            ],
            options={
                "verbose_name": "curse",
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="RelicEffect",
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
                        to="catalog.relic",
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
            name="StatusEffect",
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
                        to="catalog.status",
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
            name="TraitEffect",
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
                        to="catalog.trait",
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
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="catalog.relic",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="twist_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="MoveUpgrade",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="upgrade_slots",
                        to="catalog.move",
                    ),
                ),
                (
                    "upgrade",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.upgrade",
                    ),
                ),
            ],
            options={
                "verbose_name": "upgrade",
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="UpgradeEffect",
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
                        to="catalog.upgrade",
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
                    "button",
                    models.CharField(blank=True, help_text="If empty, its name.", max_length=60),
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
                        on_delete=django.db.models.deletion.RESTRICT,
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
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="catalog.item",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="choices",
                        to="catalog.event",
                    ),
                ),
                (
                    "sequel",
                    models.ForeignKey(
                        blank=True,
                        help_text="An event that it brings on later in the run.",
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="catalog.event",
                    ),
                ),
                (
                    "needs_relic",
                    models.ForeignKey(
                        blank=True,
                        help_text="Open only to one who holds it.",
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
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
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="catalog.relic",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="choice_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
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
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="effect_slots",
                        to="catalog.difficulty",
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
            ],
            options={
                "verbose_name": "effect",
                "ordering": ["id"],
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
            name="FixedRoom",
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
                    "depth",
                    models.IntegerField(
                        help_text="The entrance is at 1. From 2 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("event", "event"),
                            ("fight", "fight"),
                            ("elite", "elite"),
                            ("clerk", "clerk"),
                            ("camp", "camp"),
                            ("treasure", "treasure"),
                            ("shrine", "shrine"),
                        ],
                        default="event",
                        max_length=10,
                    ),
                ),
                (
                    "adventure",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fixed_rooms",
                        to="catalog.adventure",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        blank=True,
                        help_text="Met here, after any fight, and nowhere else in the adventure.",
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="catalog.event",
                    ),
                ),
                (
                    "monster",
                    models.ForeignKey(
                        blank=True,
                        help_text="Fought here alone. If empty, the region's monsters are.",
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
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
                        name="fixedroom_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
            },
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
                    "event",
                    models.ForeignKey(
                        blank=True,
                        help_text="No one meets it until they have earned this.",
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="catalog.event",
                    ),
                ),
                (
                    "relic",
                    models.ForeignKey(
                        blank=True,
                        help_text="No one is offered it until they have earned this.",
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="catalog.relic",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="achievement_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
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
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="effect_slots",
                        to="catalog.choice",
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
            ],
            options={
                "verbose_name": "effect",
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="clerk",
            name="adventure",
            field=models.ForeignKey(
                blank=True,
                help_text="It is met in this adventure alone. With none it is common to the world.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="catalog.adventure",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="adventure",
            field=models.ForeignKey(
                blank=True,
                help_text="It is met in this adventure alone. With none it is common to the world.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="catalog.adventure",
            ),
        ),
        migrations.AddField(
            model_name="region",
            name="adventure",
            field=models.ForeignKey(
                blank=True,
                help_text="It is met in this adventure alone. With none it is common to the world.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="catalog.adventure",
            ),
        ),
        migrations.AddField(
            model_name="move",
            name="status",
            field=models.ForeignKey(
                blank=True,
                help_text="What an unblocked hit leaves on its target. The blow is its strength.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                to="catalog.status",
            ),
        ),
    ]
