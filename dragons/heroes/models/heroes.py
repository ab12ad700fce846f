"""Heroes, and what they own and have gained."""

from typing import Self, get_args

from django.db import models
from django.utils import timezone

from dragons.catalog.models import Edition, HeroClass, Item, Move, Perk, Relic, Upgrade
from dragons.catalog.models.base import choices
from dragons.heroes.models.players import Player
from dragons.heroes.names import MAX_LENGTH, validate_name
from dragons.rules.content import Slot
from dragons.rules.heroes.levels import level_for


class Heroes(models.QuerySet["Hero"]):
    def lasting(self) -> Self:
        """Those that a player can play as: none that was made for one daily or one party."""
        # Asked for `party=""`, SQLite would walk every hero by that index.
        return self.filter(edition=None).exclude(party__gt="")


class Hero(models.Model):
    """The stored part of `rules.hero.Hero`. Every action locks this row first."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="heroes")
    name = models.CharField(max_length=MAX_LENGTH, validators=[validate_name])
    hero_class = models.ForeignKey(HeroClass, models.PROTECT, verbose_name="class")
    appearance = models.CharField(max_length=20, blank=True, editable=False)  # `rules.appearance`.
    experience = models.PositiveBigIntegerField(help_text="In tenths of a point.")
    health = models.PositiveBigIntegerField()
    mana = models.PositiveBigIntegerField()
    gold = models.PositiveBigIntegerField(default=0)
    strength = models.PositiveIntegerField(default=0, help_text="Skill points spent on it.")
    dexterity = models.PositiveIntegerField(default=0, help_text="Skill points spent on it.")
    intelligence = models.PositiveIntegerField(default=0, help_text="Skill points spent on it.")
    # The ids of the relics on offer, and of the moves that stay out of fights.
    offer = models.JSONField(default=list, editable=False)
    shelved = models.JSONField(default=list, editable=False)
    # The code of the battle that the hero is in. One column, so one fight to a hero.
    battle_code = models.CharField(max_length=16, blank=True, editable=False)
    # What duels and raids paid on the last day that they paid anything.
    paid_on = models.DateField(null=True, editable=False)
    paid = models.PositiveBigIntegerField(default=0, editable=False)
    # Set for a hero of the daily dungeon, who plays by that day's catalog and nowhere else.
    edition = models.ForeignKey(Edition, models.PROTECT, null=True, editable=False)
    # The code of the party for whose one run the hero was made.
    party = models.CharField(max_length=16, blank=True, db_index=True, editable=False)
    born = models.DateTimeField(default=timezone.now, editable=False)
    died = models.DateTimeField(null=True, editable=False)

    objects = Heroes.as_manager()

    class Meta:
        verbose_name_plural = "heroes"

    def __str__(self) -> str:
        return self.name

    @property
    def level(self) -> int:
        return level_for(self.experience)


class Possession(models.Model):
    hero = models.ForeignKey(Hero, models.CASCADE, related_name="possessions")
    # A daily's hero can find an item, or learn a spell, that the host has deleted since morning.
    item = models.ForeignKey(Item, models.PROTECT, db_constraint=False, related_name="+")
    durability = models.PositiveIntegerField(default=0)
    slot = models.CharField(max_length=10, blank=True, choices=choices(get_args(Slot)))

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["hero", "slot"], condition=~models.Q(slot=""), name="one_item_to_a_slot"
            ),
        )

    def __str__(self) -> str:
        return self.item.name


class Lesson(models.Model):
    """Something that a hero has gained: a spell, a perk, a relic, or the upgrade of a spell."""

    hero = models.ForeignKey(Hero, models.CASCADE, related_name="lessons")
    spell = models.ForeignKey(
        Move, models.PROTECT, null=True, db_constraint=False, related_name="+"
    )
    perk = models.ForeignKey(Perk, models.PROTECT, null=True, db_constraint=False, related_name="+")
    relic = models.ForeignKey(
        Relic, models.PROTECT, null=True, db_constraint=False, related_name="+"
    )
    upgrade = models.ForeignKey(
        Upgrade, models.PROTECT, null=True, db_constraint=False, related_name="+"
    )

    def __str__(self) -> str:
        return str(self.upgrade or self.spell or self.perk or self.relic)
