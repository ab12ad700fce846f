import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("contents", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name="Shipment",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Clerk",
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
                ("trade", models.CharField(blank=True, help_text="Such as: Smith.", max_length=40)),
                (
                    "weapons",
                    models.IntegerField(
                        default=3,
                        help_text="Weapons on the shelf at each meeting. From 0 to 12.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(12),
                        ],
                    ),
                ),
                (
                    "clothes",
                    models.IntegerField(
                        default=1,
                        help_text="Outfits on the shelf. From 0 to 12.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(12),
                        ],
                    ),
                ),
                (
                    "scrolls",
                    models.IntegerField(
                        default=1,
                        help_text="Scrolls on the shelf. From 0 to 12.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(12),
                        ],
                    ),
                ),
                (
                    "potions",
                    models.IntegerField(
                        default=2,
                        help_text="Potions on the shelf. The first is the plainest. From 0 to 12.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(12),
                        ],
                    ),
                ),
                (
                    "rations",
                    models.IntegerField(
                        default=1,
                        help_text="Rations on the shelf. From 0 to 12.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(12),
                        ],
                    ),
                ),
                (
                    "says_delighted",
                    models.CharField(help_text="Of a fine, fresh outfit.", max_length=200),
                ),
                (
                    "says_neutral",
                    models.CharField(help_text="Of a passable outfit.", max_length=200),
                ),
                (
                    "says_bored",
                    models.CharField(help_text="Of an outfit seen too often.", max_length=200),
                ),
                (
                    "says_appalled",
                    models.CharField(help_text="Of an outfit with no style.", max_length=200),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="clerk_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.CharField(max_length=20)),
                ("name", models.TextField()),
                ("row_id", models.BigIntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("table", "name"), name="delivered_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Format",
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
                    "position",
                    models.IntegerField(
                        default=10,
                        help_text="Its place in the list. The first is the default. From 1 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "kits",
                    models.BooleanField(
                        default=False, help_text="Equal kits in place of the heroes' own."
                    ),
                ),
                (
                    "health_factor",
                    models.IntegerField(
                        default=1,
                        help_text="Everyone's health is multiplied by this. From 1 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "rated",
                    models.BooleanField(default=False, help_text="Duels count for the ladder."),
                ),
                (
                    "clock",
                    models.IntegerField(
                        default=60,
                        help_text="Seconds to pick a move. From 2 to 3,600.",
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(3600),
                        ],
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="format_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="HeroClass",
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
                    "hp",
                    models.IntegerField(
                        help_text="A new hero's health. From 1 to 10,000.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                    ),
                ),
                (
                    "speed",
                    models.IntegerField(
                        help_text="Decides who acts first at equal priority. From 0 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "base_exp",
                    models.IntegerField(
                        default=50,
                        help_text="A new hero's experience, in points. From 0 to 100,000.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                    ),
                ),
                (
                    "strength",
                    models.IntegerField(
                        default=10,
                        help_text="Drives melee damage. At 10 a move deals its power. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "dexterity",
                    models.IntegerField(
                        default=10,
                        help_text="Drives ranged damage. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "intelligence",
                    models.IntegerField(
                        default=10,
                        help_text="Drives elemental damage and mana. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
            ],
            options={
                "verbose_name": "class",
                "verbose_name_plural": "classes",
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="heroclass_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Kit",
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
                    "hp",
                    models.IntegerField(
                        help_text="Health. From 1 to 10,000.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                    ),
                ),
                (
                    "mana",
                    models.IntegerField(
                        default=0,
                        help_text="Mana at the start, and at most. From 0 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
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
                    "speed",
                    models.IntegerField(
                        help_text="Decides who acts first at equal priority. From 0 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "hero_class",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="catalog.heroclass",
                        verbose_name="class",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Monster",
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
                    "role",
                    models.CharField(
                        choices=[
                            ("monster", "monster: met in the dungeon"),
                            ("dragon", "dragon: brought to duels by the Dragon Master"),
                            ("elder", "elder: fought by a party in a raid"),
                        ],
                        default="monster",
                        max_length=10,
                    ),
                ),
                (
                    "hp",
                    models.IntegerField(
                        help_text="Health, before any growth with depth. From 1 to 1,000,000.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                    ),
                ),
                (
                    "speed",
                    models.IntegerField(
                        help_text="Decides who acts first at equal priority. From 0 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "base_exp",
                    models.IntegerField(
                        default=50,
                        help_text="Experience in points. Its victor gains 20%. From 0 to 1,000,000.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                    ),
                ),
                (
                    "might",
                    models.FloatField(
                        default=10,
                        help_text="At 10 its moves deal their power, at 20 twice that. From 1 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "tactic",
                    models.CharField(
                        choices=[
                            ("random", "random: any move"),
                            ("cycle", "cycle: each move in turn"),
                            ("brute", "brute: the strongest move that is ready"),
                            ("wary", "wary: guards and heals when its side is hurt"),
                            ("hunter", "hunter: goes for the weakest hero"),
                        ],
                        default="random",
                        help_text="How it picks in the dungeon and in raids.",
                        max_length=10,
                    ),
                ),
                (
                    "min_level",
                    models.IntegerField(
                        default=1,
                        help_text="For a dragon: the lowest hero level it meets. From 1 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "max_level",
                    models.IntegerField(
                        blank=True,
                        help_text="The highest, or empty for no limit. From 1 to 1,000.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="monster_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Move",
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
                    "effect",
                    models.CharField(
                        choices=[
                            ("strike", "strike"),
                            ("feint", "feint"),
                            ("windup", "windup"),
                            ("guard", "guard"),
                            ("heal", "heal"),
                        ],
                        default="strike",
                        help_text="A guard blocks strikes, a feint punishes a guard, a wind-up lands a round late.",
                        max_length=10,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("melee", "melee"),
                            ("ranged", "ranged"),
                            ("fire", "fire"),
                            ("ice", "ice"),
                            ("lightning", "lightning"),
                        ],
                        default="melee",
                        help_text="Which of the fighter's damage it uses, and what defends against it.",
                        max_length=10,
                    ),
                ),
                (
                    "power",
                    models.IntegerField(
                        help_text="A new hero's damage or healing. For a guard, the percent blocked. From 1 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "accuracy",
                    models.IntegerField(
                        default=100,
                        help_text="Percent chance to hit. From 1 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "priority",
                    models.IntegerField(
                        default=0,
                        help_text="The higher acts first, whatever the speed. From -5 to 5.",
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
                        help_text="What it costs a hero. Monsters pay nothing. From 0 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "cooldown",
                    models.IntegerField(
                        default=0,
                        help_text="Rounds before it can be picked again. From 0 to 20.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(20),
                        ],
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("burn", "burn"),
                            ("bleed", "bleed"),
                            ("chill", "chill"),
                            ("shock", "shock"),
                        ],
                        help_text="What an unblocked hit leaves on its target.",
                        max_length=10,
                    ),
                ),
                (
                    "status_chance",
                    models.IntegerField(
                        default=100,
                        help_text="Percent chance of the status. From 1 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "interrupts",
                    models.BooleanField(
                        default=False, help_text="An unblocked hit ends a wind-up."
                    ),
                ),
                (
                    "area",
                    models.BooleanField(
                        default=False, help_text="Reaches every foe, or every ally."
                    ),
                ),
                (
                    "party",
                    models.BooleanField(default=False, help_text="Lent to every hero in a raid."),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="move_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="MonsterMove",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "enraged",
                    models.BooleanField(
                        default=False,
                        help_text="Below half health it uses only the moves ticked here, if any.",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="move_slots",
                        to="catalog.monster",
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
            ],
            options={
                "verbose_name": "move",
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="KitMove",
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
                        related_name="move_slots",
                        to="catalog.kit",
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
            ],
            options={
                "verbose_name": "move",
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Item",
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
                    "type",
                    models.CharField(
                        choices=[
                            ("weapon", "weapon"),
                            ("shield", "shield"),
                            ("helmet", "helmet"),
                            ("chest", "chest"),
                            ("gloves", "gloves"),
                            ("boots", "boots"),
                            ("clothes", "clothes"),
                            ("potion", "potion"),
                            ("ration", "ration"),
                            ("scroll", "scroll"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "price",
                    models.IntegerField(
                        help_text="Gold, before a clerk has seen the buyer's clothes. From 1 to 1,000,000.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                    ),
                ),
                (
                    "weight",
                    models.FloatField(
                        default=1,
                        help_text="What it takes of the backpack's capacity. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "min_depth",
                    models.IntegerField(
                        default=0,
                        help_text="The first depth at which it is found or sold. From 0 to 10,000.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                    ),
                ),
                (
                    "durability",
                    models.IntegerField(
                        default=0,
                        help_text="Hits before it breaks; 0 for never. From 0 to 10,000.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                    ),
                ),
                (
                    "grip",
                    models.CharField(
                        choices=[
                            ("main", "main hand"),
                            ("either", "either hand"),
                            ("both", "both hands"),
                        ],
                        default="main",
                        help_text="For a weapon.",
                        max_length=10,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("melee", "melee"),
                            ("ranged", "ranged"),
                            ("fire", "fire"),
                            ("ice", "ice"),
                            ("lightning", "lightning"),
                        ],
                        default="melee",
                        help_text="A weapon's damage kind.",
                        max_length=10,
                    ),
                ),
                (
                    "damage",
                    models.FloatField(
                        default=0,
                        help_text="A weapon's damage. Bare hands count as 1. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "style",
                    models.FloatField(
                        default=0,
                        help_text="For clothes: how much clerks like them. From 0 to 1.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                    ),
                ),
                (
                    "heals",
                    models.IntegerField(
                        default=0,
                        help_text="For a potion: percent of full health. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "restores",
                    models.IntegerField(
                        default=0,
                        help_text="For a potion: percent of full mana. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "supplied",
                    models.IntegerField(
                        default=0,
                        help_text="How many a hero is given at the start of a run. From 0 to 10.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(10),
                        ],
                    ),
                ),
                (
                    "teaches",
                    models.ForeignKey(
                        blank=True,
                        help_text="For a scroll: its spell.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="catalog.move",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ClassMove",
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
                        related_name="move_slots",
                        to="catalog.heroclass",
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
            ],
            options={
                "verbose_name": "move",
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Pacing",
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
                    "starting_gold",
                    models.IntegerField(
                        default=0,
                        help_text="Gold given at the start of a run. From 0 to 100,000.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                    ),
                ),
                (
                    "health_growth",
                    models.FloatField(
                        default=5,
                        help_text="Percent more monster health for each room down. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "might_growth",
                    models.FloatField(
                        default=5,
                        help_text="Percent more monster damage for each room down. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "experience_growth",
                    models.FloatField(
                        default=10,
                        help_text="Percent more monster experience for each room down. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "gold_growth",
                    models.FloatField(
                        default=5,
                        help_text="Percent more gold for each room down. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "region_growth",
                    models.FloatField(
                        default=25,
                        help_text="Percent more monster damage, on top, for each region passed. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "pack_worth",
                    models.IntegerField(
                        default=200,
                        help_text="Monsters join a room until their experience adds up to this. From 1 to 100,000.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                    ),
                ),
                (
                    "elite_health",
                    models.IntegerField(
                        default=200,
                        help_text="An elite's health and experience, in percent. From 100 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(100),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "elite_might",
                    models.IntegerField(
                        default=125,
                        help_text="An elite's damage, in percent. From 100 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(100),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "fight_doors",
                    models.IntegerField(
                        default=50,
                        help_text="How often a door leads to a fight, against the other four. From 1 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "elite_doors",
                    models.IntegerField(
                        default=10,
                        help_text="How often a door leads to an elite. From 0 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "clerk_doors",
                    models.IntegerField(
                        default=10,
                        help_text="How often a door leads to a clerk. From 0 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "treasure_doors",
                    models.IntegerField(
                        default=10,
                        help_text="How often a door leads to treasure. From 0 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "shrine_doors",
                    models.IntegerField(
                        default=10,
                        help_text="How often a door leads to a shrine. From 0 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "room_gold",
                    models.IntegerField(
                        default=20,
                        help_text="The usual gold of a fight, before growth. From 0 to 100,000.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                    ),
                ),
                (
                    "armor_chance",
                    models.IntegerField(
                        default=50,
                        help_text="Percent of ordinary fights that drop armor. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "supply_chance",
                    models.IntegerField(
                        default=25,
                        help_text="Percent of fights that drop a potion or a ration. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "rest_heals",
                    models.IntegerField(
                        default=50,
                        help_text="Percent of full health that a rest gives. From 1 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "level_heals",
                    models.IntegerField(
                        default=25,
                        help_text="Percent of full health that a new level gives. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "victory_mana",
                    models.IntegerField(
                        default=25,
                        help_text="Percent of full mana that returns after a victory. From 0 to 100.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "offering_costs",
                    models.IntegerField(
                        default=25,
                        help_text="Percent of full health that a shrine's offering takes. From 0 to 99.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                    ),
                ),
                (
                    "offering_pays",
                    models.IntegerField(
                        default=50,
                        help_text="Percent of a level's experience that the offering pays. From 0 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "pacing",
                "ordering": ["name"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="pacing_name_is_unique",
                        violation_error_message="Another row has this name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Perk",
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
                    "min_level",
                    models.IntegerField(
                        default=1,
                        help_text="The lowest level at which it is offered. From 1 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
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
                (
                    "teaches",
                    models.ForeignKey(
                        blank=True,
                        help_text="A move that it brings.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="catalog.move",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Region",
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
                    "position",
                    models.IntegerField(
                        help_text="Its place on the way down. From 1 to 1,000.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "dragon",
                    models.ForeignKey(
                        help_text="Waits in its tenth room.",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.monster",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="RegionMonster",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "monster",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.monster",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="monster_slots",
                        to="catalog.region",
                    ),
                ),
            ],
            options={
                "verbose_name": "monster",
                "ordering": ("id",),
            },
        ),
        migrations.AddConstraint(
            model_name="kit",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("name"),
                name="kit_name_is_unique",
                violation_error_message="Another row has this name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("name"),
                name="item_name_is_unique",
                violation_error_message="Another row has this name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="perk",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("name"),
                name="perk_name_is_unique",
                violation_error_message="Another row has this name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="region",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("name"),
                name="region_name_is_unique",
                violation_error_message="Another row has this name.",
            ),
        ),
    ]
