"""What the Arena is fought with."""

from django.db import models

from dragons.catalog.models.base import Boons, Described, choices, whole
from dragons.catalog.models.classes import HeroClass
from dragons.catalog.models.effects import ICONS, EffectSlot
from dragons.catalog.models.moves import MoveSlot


class Passive(Described, Boons):
    """A rule that holds throughout a duel. A loadout has one of those that its kit lists."""

    icon = models.CharField(max_length=10, choices=choices(ICONS), default="star")


class PassiveEffect(EffectSlot):
    owner = models.ForeignKey(Passive, models.CASCADE, related_name="effect_slots")


class Kit(Described):
    """A class's numbers, and what its loadouts are chosen from, in a format that uses kits."""

    hero_class = models.OneToOneField(HeroClass, models.CASCADE, verbose_name="class")
    hp = whole(1, 10_000, "Health.")
    mana = whole(0, 1000, "Mana at the start, and at most.", default=0)
    regain = whole(0, 100, "Mana regained each round.", default=0)
    speed = whole(0, 1000, "Decides who acts first at equal priority.")


class KitMove(MoveSlot):
    owner = models.ForeignKey(Kit, models.CASCADE, related_name="move_slots")


class KitSpare(MoveSlot):
    owner = models.ForeignKey(Kit, models.CASCADE, related_name="spare_slots")

    class Meta(MoveSlot.Meta):
        verbose_name = "spare"


class KitPassive(models.Model):
    owner = models.ForeignKey(Kit, models.CASCADE, related_name="passive_slots")
    passive = models.ForeignKey(Passive, models.PROTECT, related_name="+")

    class Meta:
        ordering = ("id",)
        verbose_name = "passive"

    def __str__(self) -> str:
        return self.passive.name


class Loadout(Described):
    """One that the Dragon Master brings. The default fills in for what its kit does not list."""

    kit = models.ForeignKey(Kit, models.CASCADE, related_name="+")
    passive = models.ForeignKey(Passive, models.PROTECT, null=True, blank=True, related_name="+")


class LoadoutMove(MoveSlot):
    owner = models.ForeignKey(Loadout, models.CASCADE, related_name="move_slots")
