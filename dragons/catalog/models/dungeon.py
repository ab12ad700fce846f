from django.db import models

from dragons.catalog.models.base import Drawn, Named, whole
from dragons.catalog.models.monsters import Monster


class Region(Drawn):
    art_group = "scenes"

    position = whole(1, 1000, "Its place on the way down.")
    dragon = models.ForeignKey(
        Monster, models.PROTECT, related_name="+", help_text="Waits in its tenth room."
    )


class RegionMonster(models.Model):
    owner = models.ForeignKey(Region, models.CASCADE, related_name="monster_slots")
    monster = models.ForeignKey(Monster, models.PROTECT, related_name="+")

    class Meta:
        ordering = ("id",)
        verbose_name = "monster"

    def __str__(self) -> str:
        return self.monster.name


class Clerk(Drawn):
    art_group = "clerks"

    trade = models.CharField(max_length=40, blank=True, help_text="Such as: Smith.")
    says_delighted = models.CharField(max_length=200, help_text="Of a fine, fresh outfit.")
    says_neutral = models.CharField(max_length=200, help_text="Of a passable outfit.")
    says_bored = models.CharField(max_length=200, help_text="Of an outfit seen too often.")
    says_appalled = models.CharField(max_length=200, help_text="Of an outfit with no style.")


class Pacing(Named):
    """The dungeon's growth and drop rates. The first row that is not retired counts."""

    starting_gold = whole(0, 100_000, "A new hero's gold.", default=0)

    class Meta(Named.Meta):
        verbose_name_plural = "pacing"
