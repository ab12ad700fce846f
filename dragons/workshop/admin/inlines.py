"""Rows that are edited on another's form. Each of a table's lists gets its inline from here."""

from functools import cache
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import InlineModelAdmin
from django.forms.models import model_to_dict
from django.http import HttpRequest

from dragons.catalog import models, snapshot
from dragons.catalog.tables import TABLES
from dragons.rules.combat import words
from dragons.rules.content import Catalog
from dragons.rules.dungeon import outcome_words
from dragons.rules.effects import NOW
from dragons.workshop.admin.forms import without_delete_link

FOR_MONSTERS = (models.Monster, models.Trait, models.Difficulty, models.Twist)


class Entries(InlineModelAdmin[Any, Any]):
    """Rows on another's form, in a number of queries that does not grow with them."""

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **options)
        return without_delete_link(field) if db_field.is_relation else field

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        field: Any = super().formfield_for_foreignkey(db_field, request, **options)
        if db_field.name != self.fk_name:
            catalog = snapshot.current()
            rows = (
                (row.pk, self.label(row, catalog) + " (retired)" * row.retired)
                for row in field.queryset
            )
            field.choices = [("", "---------"), *rows]
        return field

    def label(self, row: Any, catalog: Catalog) -> str:
        return str(row.name)


class Slots(Entries, admin.TabularInline[Any, Any]):
    """One of a row's lists."""

    target: str  # The field that names the row listed.
    fk_name = "owner"
    extra = 1

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).select_related(self.target, "owner")

    def copies(self, original: Any) -> list[dict[str, Any]]:
        """What a duplicate's form begins with."""
        slots = self.model.objects.filter(owner=original)
        return [model_to_dict(slot, exclude=["id", "owner"]) for slot in slots]


class Moves(Slots):
    def label(self, row: Any, catalog: Catalog) -> str:
        return f"{row.name} ({row.kind} {row.stance}, power {row.power})"


class Monsters(Slots):
    extra = 3

    def label(self, row: Any, catalog: Catalog) -> str:
        return f"{row.name} ({row.role}, {row.hp} health)"


class Classes(Slots):
    verbose_name_plural = "classes, if it is not for all"


class Effects(Slots):
    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == self.target:
            options["queryset"] = models.Effect.objects.exclude(when=NOW)
        return super().formfield_for_foreignkey(db_field, request, **options)

    def label(self, row: Any, catalog: Catalog) -> str:
        effect = catalog.effects.get(row.pk)
        voice = words.IT if self.parent_model in FOR_MONSTERS else words.YOU
        return f"{row.name}: {outcome_words.sentence(effect, voice)}" if effect else row.name


BY_TARGET = {"move": Moves, "monster": Monsters, "hero_class": Classes, "effect": Effects}


@cache
def for_lists(table: str) -> list[type]:
    """Two lists that share their slots, as a monster's moves and its enraged ones do, get one."""
    targets = {listing.slot: listing.target for listing in TABLES[table].listings}
    return [
        type(slot.__name__, (BY_TARGET.get(target, Slots),), {"model": slot, "target": target})
        for slot, target in targets.items()
    ]
