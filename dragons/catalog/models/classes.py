from django.db import models

from dragons.catalog.models.base import Boons, Described, Drawn, InABuild, whole
from dragons.catalog.models.effects import EffectSlot
from dragons.catalog.models.moves import Move, MoveSlot


class HeroClass(Drawn):
    art_group = "heroes"

    hp = whole(1, 10_000, "A new hero's health.")
    speed = whole(0, 1000, "Decides who acts first at equal priority.")
    base_exp = whole(0, 100_000, "A new hero's experience, in points.", default=50)
    strength = whole(0, 100, "Drives melee damage. At 10 a move deals its power.", default=10)
    dexterity = whole(0, 100, "Drives ranged damage.", default=10)
    intelligence = whole(0, 100, "Drives elemental damage and mana.", default=10)
    stamina = whole(
        0, 300, "Percent that it gets of a format's extra health. It evens Epic duels.", default=100
    )

    class Meta(Drawn.Meta):
        verbose_name = "class"
        verbose_name_plural = "classes"


class ClassMove(MoveSlot):
    owner = models.ForeignKey(HeroClass, models.CASCADE, related_name="move_slots")


class ClassPartyMove(MoveSlot):
    owner = models.ForeignKey(HeroClass, models.CASCADE, related_name="party_move_slots")

    class Meta(MoveSlot.Meta):
        verbose_name = "party move"


class Perk(Described, InABuild, Boons):
    """A choice in the pick of one in three."""

    hero_class = models.ForeignKey(
        HeroClass,
        models.CASCADE,
        null=True,
        blank=True,
        verbose_name="class",
        help_text="Offered to this class alone. Leave empty for all.",
    )
    min_level = whole(1, 1000, "The lowest level at which it is offered.", default=1)
    teaches = models.ForeignKey(
        Move, models.PROTECT, null=True, blank=True, help_text="A move that it brings."
    )


class PerkEffect(EffectSlot):
    owner = models.ForeignKey(Perk, models.CASCADE, related_name="effect_slots")
