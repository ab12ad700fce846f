"""The events met in the dungeon, and their choices."""

from typing import Any, get_args

from django.db import models

from dragons.catalog.models.base import (
    ANY_SUBJECT,
    Drawn,
    Local,
    Named,
    choices,
    decimal,
    optional,
    whole,
)
from dragons.catalog.models.classes import HeroClass
from dragons.catalog.models.dungeon import Clerk
from dragons.catalog.models.effects import EffectSlot
from dragons.catalog.models.items import Item
from dragons.catalog.models.relics import Relic
from dragons.rules.content import Needs
from dragons.rules.heroes.hero import Attribute


class Gated(Named):
    needs_class = optional(HeroClass, "Open to this class alone.", models.CASCADE)
    needs_relic = optional(Relic, "Open only to one who holds it.")
    needs_item = optional(Item, "Open only to one who wears it.")
    needs_attribute = models.CharField(
        max_length=12, blank=True, choices=choices(get_args(Attribute))
    )
    needs_score = whole(0, 1000, "The least total of that attribute.", default=0)
    needs_style = decimal(0, 1, "The least style of the hero's clothes.", default=0)

    class Meta(Named.Meta):
        abstract = True

    @property
    def needs(self) -> Needs:
        ids = (getattr(self, f"needs_{name}_id") for name in ("class", "relic", "item"))
        hero_class, relic, item = ids
        return Needs(
            hero_class, relic, item, self.needs_attribute, self.needs_score, self.needs_style
        )


class Event(Drawn, Local, Gated):
    """Its effects act as the hero arrives. One that a choice names as a sequel comes only so."""

    art_group = ANY_SUBJECT

    text = models.CharField(max_length=400, help_text="What the hero finds.")
    min_depth = whole(1, 1_000_000, "The least depth at which it is met.", default=1)
    clerk = optional(Clerk, "It happens beside this clerk, and not behind an event's door.")


class EventEffect(EffectSlot):
    owner = models.ForeignKey(Event, models.CASCADE, related_name="effect_slots")


class Choice(Gated):
    event = models.ForeignKey(Event, models.CASCADE, related_name="choices")
    button = models.CharField(max_length=60, blank=True, help_text="If empty, its name.")
    blurb = models.CharField(max_length=300, verbose_name="result", help_text="What came of it.")
    relic = optional(Relic, "A relic or a curse that it gives.")
    item = optional(Item, "An item that it leaves on the floor.")
    sequel = optional(Event, "An event that it brings on later in the run.")
    after = whole(1, 100, "The least number of rooms before the sequel.", default=5)
    chance = whole(1, 100, "Percent chance that it succeeds.", default=100)
    failure = models.CharField(
        max_length=300, blank=True, help_text="What came of it, if it fails."
    )

    @property
    def label(self) -> str:
        """Names differ throughout the catalog, and buttons need not."""
        return self.button or self.name

    @property
    def adventure(self) -> Any:
        return self.event.adventure


class ChoiceEffect(EffectSlot):
    owner = models.ForeignKey(Choice, models.CASCADE, related_name="effect_slots")
    on_failure = models.BooleanField(
        default=False, help_text="If the choice fails, only the effects ticked here act."
    )
