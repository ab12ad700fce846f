from typing import get_args

from django.db import models

from dragons.catalog.models.base import Boons, Drawn, Local, choices, decimal, whole
from dragons.catalog.models.effects import EffectSlot
from dragons.catalog.models.moves import Move
from dragons.rules.content import ItemType
from dragons.rules.moves import KINDS


class Item(Drawn, Local, Boons):
    art_group = "items"

    type = models.CharField(max_length=10, choices=choices(get_args(ItemType)))
    price = whole(1, 1_000_000, "Gold, before a clerk has seen the buyer's clothes.")
    weight = decimal(0, 100, "What it takes of the backpack's capacity.", default=1)
    min_depth = whole(0, 10_000, "The first depth at which it is found or sold.", default=0)
    durability = whole(0, 10_000, "Hits before it breaks; 0 for never.", default=0)
    grip = models.CharField(
        max_length=10,
        default="main",
        choices=[("main", "main hand"), ("either", "either hand"), ("both", "both hands")],
        help_text="For a weapon.",
    )
    kind = models.CharField(
        max_length=10, choices=choices(KINDS), default="melee", help_text="A weapon's damage kind."
    )
    damage = decimal(0, 100, "A weapon's damage. Bare hands count as 1.", default=0)
    style = decimal(0, 1, "For clothes: how much clerks like them.", default=0)
    heals = whole(0, 100, "For a potion: percent of full health.", default=0)
    restores = whole(0, 100, "For a potion: percent of full mana.", default=0)
    supplied = whole(0, 10, "How many a hero is given at the start of a run.", default=0)
    teaches = models.ForeignKey(
        Move, models.PROTECT, null=True, blank=True, help_text="For a scroll: its spell."
    )


class ItemEffect(EffectSlot):
    owner = models.ForeignKey(Item, models.CASCADE, related_name="effect_slots")
