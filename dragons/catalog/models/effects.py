from typing import ClassVar, get_args

from django.db import models

from dragons.catalog.models.base import Named, choices, optional, whole
from dragons.rules.combat import words
from dragons.rules.combat.actions import ACTIONS, MEASURES, TARGETS
from dragons.rules.combat.conditions import CONDITIONS
from dragons.rules.combat.moments import MOMENTS
from dragons.rules.dungeon.outcome_words import explain
from dragons.rules.dungeon.outcomes import OUTCOMES
from dragons.rules.effects import NOW, Colour

ICONS = (
    "burn", "bleed", "chill", "shock", "skull", "potion", "guard", "heal", "heart", "mana",
    "melee", "speed", "weight", "clock", "eye", "star", "crown",
)  # fmt: skip


# As functions, these choices follow the rules' own tables with no migration.


def moments() -> list[tuple[str, str]]:
    return [*words.explained(MOMENTS), (NOW, f"{NOW}: at once, in an event")]


def conditions() -> list[tuple[str, str]]:
    return words.explained(CONDITIONS)


def actions() -> list[tuple[str, str]]:
    return words.explained(ACTIONS) + [(key, f"{key}: {explain(key)}") for key in OUTCOMES]


def measures() -> list[tuple[str, str]]:
    return words.explained(MEASURES)


def targets() -> list[tuple[str, str]]:
    return words.explained(TARGETS)


class Status(Named):
    adjective = models.CharField(max_length=20, help_text="What its bearer is: “poisoned”.")
    arrival = models.CharField(
        max_length=60,
        blank=True,
        help_text="Follows a name in the log: “turns green”. If empty, “is” and the adjective.",
    )
    icon = models.CharField(max_length=10, choices=choices(ICONS), default="star")
    colour = models.CharField(max_length=10, choices=choices(get_args(Colour)), default="white")
    rounds = whole(1, 200, "How long it lasts after the round in which it is given.", default=2)
    stacks = whole(1, 20, "How often it adds up when given again. At 1 it is renewed.", default=1)
    damage = whole(0, 200, "Percent of its strength that it deals each round.", default=0)
    absorbs = whole(0, 500, "Percent of its strength that it absorbs, in all.", default=0)
    dealt = whole(-100, 200, "Percent more damage that its bearer's blows deal.", default=0)
    taken = whole(-100, 200, "Percent more damage that its bearer takes from blows.", default=0)
    healing = whole(-100, 200, "Percent more from heals. Potions and leech ignore it.", default=0)
    stuns = models.BooleanField(default=False, help_text="Its bearer cannot act while it lasts.")
    immunity = whole(
        0, 200, "If not 0, it cannot be given while it lasts, nor for this many rounds.", default=0
    )

    class Meta(Named.Meta):
        verbose_name_plural = "statuses"


class Effect(Named):
    when = models.CharField(max_length=20, choices=moments)
    condition = models.CharField(max_length=20, choices=conditions, blank=True)
    condition_number = whole(0, 100, "The N of the condition, if it has one.", default=0)
    condition_status = optional(
        Status, "The status that the condition asks about, if any.", models.PROTECT
    )
    action = models.CharField(max_length=20, choices=actions)
    target = models.CharField(max_length=20, choices=targets, default="self")
    status = optional(Status, "The status to give or remove.", models.PROTECT)
    amount = whole(
        -100,
        1000,
        "Points, a percentage or a count. For a status that deals or absorbs damage, its strength.",
        default=0,
    )
    measure = models.CharField(
        max_length=20,
        choices=measures,
        default="points",
        help_text="Points stay as they are. Power grows with the owner's best damage, as a move's.",
    )
    chance = whole(1, 100, "Percent chance that it acts.", default=100)
    limit = whole(0, 100, "How many times it can act in a fight; 0 for no limit.", default=0)


class EffectSlot(models.Model):
    """A place in a row's list of effects, which act in this order."""

    effect = models.ForeignKey(Effect, models.PROTECT, related_name="+")

    class Meta:
        abstract = True
        ordering: ClassVar[list[str]] = ["id"]
        verbose_name = "effect"

    def __str__(self) -> str:
        return self.effect.name


class StatusEffect(EffectSlot):
    owner = models.ForeignKey(Status, models.CASCADE, related_name="effect_slots")
