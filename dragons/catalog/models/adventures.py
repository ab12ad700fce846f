"""What a run is for, and what makes the next one different."""

from django.db import models

from dragons.catalog.models.base import Described, Drawn, Named, choices, optional, whole
from dragons.catalog.models.classes import HeroClass
from dragons.catalog.models.dungeon import Pacing
from dragons.catalog.models.effects import EffectSlot
from dragons.catalog.models.events import Event
from dragons.catalog.models.monsters import Monster
from dragons.catalog.models.relics import Relic
from dragons.rules import pacing
from dragons.rules.content import REGION_ROOMS
from dragons.rules.dungeon.achievements import FEATS

FIXABLE = ("event", "fight", "elite", "clerk", "camp", "treasure", "shrine")


def settings() -> list[tuple[str, str]]:
    return choices(pacing.Pacing.__struct_fields__)


def feats() -> list[tuple[str, str]]:
    return [(key, f"{key}: {feat.words.format(number='N', s='s')}") for key, feat in FEATS.items()]


class Adventure(Drawn):
    """Its blurb and picture are those of the lair."""

    art_group = "scenes"

    published = models.BooleanField(
        default=False, help_text="Until then it is a draft, which only editors see."
    )
    premise = models.CharField(max_length=400, help_text="Read at the gate.")
    region_rooms = whole(5, 15, "The length of each region.", default=REGION_ROOMS)
    regions = whole(
        1, 20, "How many regions come before the lair. If empty, all.", null=True, blank=True
    )
    bosses = models.CharField(
        max_length=20, default="Boss", help_text="The word on the door of a region's last room."
    )
    forks = models.BooleanField(
        default=False, help_text="Players choose each region after the first. If not, in order."
    )
    common_regions = models.BooleanField(
        default=False, help_text="It also has the regions that belong to no adventure."
    )
    common_events = models.BooleanField(
        default=False, help_text="It also has the events that belong to no adventure."
    )
    pacing = optional(Pacing, "If empty, the world's.", models.PROTECT)
    lair = models.CharField(max_length=60, help_text="The name of the last two rooms.")
    master = models.ForeignKey(
        Monster, models.PROTECT, related_name="+", help_text="Whose defeat wins the run."
    )
    ending = models.CharField(max_length=800, help_text="Read after that defeat.")
    endless = models.BooleanField(
        default=False, help_text="A winner can go on down. If not, the hero retires."
    )


class AdventureClass(models.Model):
    owner = models.ForeignKey(Adventure, models.CASCADE, related_name="class_slots")
    hero_class = models.ForeignKey(
        HeroClass, models.PROTECT, related_name="+", verbose_name="class"
    )

    class Meta:
        ordering = ("id",)
        verbose_name = "class"
        verbose_name_plural = "classes"

    def __str__(self) -> str:
        return self.hero_class.name


class FixedRoom(Named):
    """Every path leads through it."""

    adventure = models.ForeignKey(Adventure, models.CASCADE, related_name="fixed_rooms")
    depth = whole(2, 1000, "The entrance is at 1.")
    kind = models.CharField(max_length=10, default="event", choices=choices(FIXABLE))
    event = optional(Event, "Met here, after any fight, and nowhere else in the adventure.")
    monster = optional(Monster, "Fought here alone. If empty, the region's monsters are.")


class Rule(Described):
    """Its blurb tells players what it does."""

    setting = models.CharField(
        max_length=30, blank=True, choices=settings, help_text="A number of the pacing to change."
    )
    change = whole(-100, 400, "Percent more of that number.", default=0)
    bearers = models.CharField(
        max_length=10,
        default="monsters",
        choices=choices(("monsters", "elites", "dragons")),
        help_text="Who has its effects. The master counts among the dragons.",
    )
    relic = optional(Relic, "A relic or a curse with which the hero sets out.")

    class Meta(Described.Meta):
        abstract = True


class Difficulty(Rule):
    position = whole(1, 1000, "Its place. Each keeps the rules of those before it.")

    class Meta(Rule.Meta):
        verbose_name_plural = "difficulties"


class DifficultyEffect(EffectSlot):
    owner = models.ForeignKey(Difficulty, models.CASCADE, related_name="effect_slots")


class Twist(Rule):
    """A rule for one day's dungeon."""


class TwistEffect(EffectSlot):
    owner = models.ForeignKey(Twist, models.CASCADE, related_name="effect_slots")


class Achievement(Described):
    """Earned by one run. Players read its terms, which are put into words for you."""

    feat = models.CharField(max_length=20, blank=True, choices=feats)
    number = whole(0, 1_000_000, "The N of the feat.", default=0)
    at_most = models.BooleanField(default=False, help_text="N or fewer, in place of N or more.")
    victory = models.BooleanField(default=False, help_text="The run must be won.")
    daily = models.BooleanField(default=False, help_text="The run must be a daily.")
    hero_class = optional(HeroClass, "For this class alone.", models.CASCADE, verbose_name="class")
    relic = optional(Relic, "No one is offered it until they have earned this.")
    event = optional(Event, "No one meets it until they have earned this.")
