from typing import ClassVar, get_args

from django.db import models

from dragons.catalog.models.base import InABuild, Named, choices, whole
from dragons.catalog.models.effects import EffectSlot, Status
from dragons.rules.moves import BUILT_IN, KINDS, Stance


class Move(Named):
    stance = models.CharField(
        max_length=10,
        choices=choices(stance for stance in get_args(Stance) if stance not in BUILT_IN),
        default="strike",
        help_text="A guard blocks strikes, a feint punishes a guard, a wind-up lands a round late.",
    )
    kind = models.CharField(
        max_length=10,
        choices=choices(KINDS),
        default="melee",
        help_text="Which of the fighter's damage it uses, and what defends against it.",
    )
    power = whole(0, 1000, "A new hero's damage or healing. For a guard, the percent blocked.")
    accuracy = whole(1, 100, "Percent chance to hit.", default=100)
    priority = whole(-5, 5, "The higher acts first, whatever the speed.", default=0)
    mana = whole(0, 1000, "What it costs a hero. Monsters pay nothing.", default=0)
    cooldown = whole(0, 20, "Rounds before it can be picked again.", default=0)
    status = models.ForeignKey(
        Status,
        models.PROTECT,
        null=True,
        blank=True,
        help_text="What an unblocked hit leaves on its target. The blow is its strength.",
    )
    status_chance = whole(1, 100, "Percent chance of the status.", default=100)
    interrupts = models.BooleanField(default=False, help_text="An unblocked hit ends a wind-up.")
    area = models.BooleanField(default=False, help_text="Reaches every foe, or every ally.")
    party = models.BooleanField(default=False, help_text="Lent to every hero in a raid.")


class MoveSlot(models.Model):
    """A place in someone's list of moves, which keeps the order in which it was filled."""

    move = models.ForeignKey(Move, models.PROTECT, related_name="+")

    class Meta:
        abstract = True
        ordering: ClassVar[list[str]] = ["id"]
        verbose_name = "move"

    def __str__(self) -> str:
        return self.move.name


class MoveEffect(EffectSlot):
    owner = models.ForeignKey(Move, models.CASCADE, related_name="effect_slots")


class Upgrade(Named, InABuild):
    """A way to better the moves that list it. Its name goes before theirs, so is an adjective."""

    power = whole(-90, 300, "Percent more power.", default=0)
    accuracy = whole(-100, 100, "Added to the chance to hit.", default=0)
    priority = whole(-5, 5, "Added to the priority.", default=0)
    mana = whole(-100, 100, "Added to the cost.", default=0)
    cooldown = whole(-20, 20, "Added to the cooldown.", default=0)
    status = models.ForeignKey(
        Status,
        models.PROTECT,
        null=True,
        blank=True,
        help_text="What every unblocked hit leaves, in place of the move's own status.",
    )
    interrupts = models.BooleanField(default=False, help_text="It now ends a wind-up.")
    area = models.BooleanField(default=False, help_text="It now reaches every foe.")


class UpgradeEffect(EffectSlot):
    owner = models.ForeignKey(Upgrade, models.CASCADE, related_name="effect_slots")


class MoveUpgrade(models.Model):
    owner = models.ForeignKey(Move, models.CASCADE, related_name="upgrade_slots")
    upgrade = models.ForeignKey(Upgrade, models.PROTECT, related_name="+")

    class Meta:
        ordering = ("id",)
        verbose_name = "upgrade"

    def __str__(self) -> str:
        return self.upgrade.name
