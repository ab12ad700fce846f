from typing import get_args

from django.db import models

from dragons.catalog.models.base import (
    Boons,
    Described,
    InABuild,
    Local,
    Pictured,
    choices,
    decimal,
    whole,
)
from dragons.catalog.models.classes import HeroClass
from dragons.catalog.models.effects import ICONS, EffectSlot
from dragons.rules.content import Look
from dragons.rules.effects import Colour


class Relic(Pictured, Described, Local, InABuild, Boons):
    """A rule that a hero keeps for the rest of a run."""

    art_group = "items"

    art = models.CharField(max_length=70, blank=True, verbose_name="picture")
    icon = models.CharField(max_length=10, choices=choices(ICONS), default="star")
    colour = models.CharField(max_length=10, choices=choices(get_args(Colour)), default="white")
    found = models.CharField(
        max_length=10,
        default="elite",
        choices=[
            ("elite", "elite: offered after an elite or a dragon"),
            ("dragon", "dragon: offered only after a dragon"),
            ("party", "party: offered only in a party, after an elite or a dragon"),
            ("event", "event: given only by an event"),
            ("curse", "curse: the price of another relic, or of an event"),
        ],
    )
    hero_class = models.ForeignKey(
        HeroClass,
        models.CASCADE,
        null=True,
        blank=True,
        verbose_name="class",
        help_text="Offered to this class alone. Leave empty for all.",
    )
    style = decimal(-1, 1, "Added to the style of the hero's clothes.", default=0)
    capacity = whole(-100, 100, "Added to the backpack's capacity.", default=0)
    disguises = models.BooleanField(default=False, help_text="No clerk tires of an outfit.")

    class Meta(Described.Meta):
        pass

    @property
    def look(self) -> Look | None:
        return Look(self.art_path) if self.art else None


class RelicEffect(EffectSlot):
    owner = models.ForeignKey(Relic, models.CASCADE, related_name="effect_slots")


class RelicCurse(models.Model):
    owner = models.ForeignKey(Relic, models.CASCADE, related_name="curse_slots")
    curse = models.ForeignKey(Relic, models.RESTRICT, related_name="+")

    class Meta:
        ordering = ("id",)
        verbose_name = "curse"

    def __str__(self) -> str:
        return self.curse.name
