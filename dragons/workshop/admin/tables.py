"""Each table's list, filters and sections."""

from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.forms.models import model_to_dict
from django.http import HttpRequest
from msgspec.structs import replace

from dragons.catalog import models, snapshot, values
from dragons.catalog.models.base import Boons, Defences
from dragons.catalog.tables import TABLE_OF
from dragons.rules.content import Catalog
from dragons.rules.heroes import loadouts
from dragons.rules.pacing import Pacing
from dragons.workshop.admin.base import CatalogAdmin
from dragons.workshop.admin.lab import worded
from dragons.workshop.admin.playtests import Playtested

Sections = dict[str, tuple[str, ...]]


class WithMoves(CatalogAdmin):
    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).prefetch_related("move_slots__move")

    @admin.display(description="moves")
    def move_list(self, row: Any) -> str:
        return ", ".join(dict.fromkeys(map(str, row.move_slots.all())))


class Worded(CatalogAdmin):
    """Shows each row in the words that players will read."""

    readonly_fields = ("reads_as",)

    @admin.display(description="players read")
    def reads_as(self, row: Any) -> str:
        catalog = getattr(row, "catalog", None) or snapshot.current()
        return worded(catalog, TABLE_OF[self.model].name, row.pk)

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist, catalog = super().get_changelist_instance(request), snapshot.current()
        for row in changelist.result_list:
            row.catalog = catalog
        return changelist

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        fieldsets = super().get_fieldsets(request, obj)
        fieldsets[0][1]["fields"] += ["reads_as"] * bool(obj)
        return fieldsets


@admin.register(models.Status)
class StatusAdmin(Worded):
    columns = ("reads_as",)
    sections: ClassVar[Sections] = {
        "Words": ("adjective", "arrival"),
        "How long": ("rounds", "stacks", "immunity"),
    }


@admin.register(models.Effect)
class EffectAdmin(Worded):
    columns = ("reads_as",)
    filters = ("when", "action")
    sections: ClassVar[Sections] = {
        "When, and if": ("when", "condition", "condition_number", "condition_status"),
        "What, and to whom": ("action", "target", "status", "amount", "measure"),
        "How often": ("chance", "limit"),
    }


@admin.register(models.Move)
class MoveAdmin(CatalogAdmin):
    columns = ("stance", "kind", "power", "accuracy", "priority", "mana", "cooldown", "status")
    filters = ("stance", "kind", "status", "party")
    sections: ClassVar[Sections] = {
        "Extras": ("status", "status_chance", "interrupts", "area", "party")
    }


@admin.register(models.Upgrade)
class UpgradeAdmin(CatalogAdmin):
    columns = ("build", "power", "accuracy", "mana", "cooldown", "status")
    filters = ("build",)


@admin.register(models.HeroClass)
class ClassAdmin(WithMoves):
    columns = ("hp", "speed", "strength", "dexterity", "intelligence", "move_list")

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if not models.Kit.objects.filter(hero_class=form.instance, retired=False).exists():
            advice = f"Give the {form.instance} a kit, or it cannot be played in the Arena."
            self.message_user(request, advice, "warning")


@admin.register(models.Kit)
class KitAdmin(WithMoves):
    columns = ("hero_class", "hp", "mana", "regain", "speed", "move_list")


@admin.register(models.Passive)
class PassiveAdmin(CatalogAdmin):
    columns = ("blurb",)
    sections: ClassVar[Sections] = {"Bonuses": Boons.bonus_fields}


@admin.register(models.Loadout)
class LoadoutAdmin(WithMoves):
    columns = ("kit", "passive", "move_list")

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        catalog = snapshot.current()
        loadout = catalog.loadouts[form.instance.pk]
        if flaw := loadouts.flaw(loadout, catalog.kits[loadout.kit_id]):
            advice = f"“{loadout.name}” is made up from its kit's default. {flaw}"
            self.message_user(request, advice, "warning")


@admin.register(models.Perk)
class PerkAdmin(CatalogAdmin):
    columns = ("hero_class", "min_level", "teaches", "blurb")
    filters = ("hero_class",)
    sections: ClassVar[Sections] = {"Bonuses": Boons.bonus_fields}


@admin.register(models.Relic)
class RelicAdmin(CatalogAdmin):
    columns = ("found", "hero_class", "build", "blurb")
    filters = ("found", "hero_class", "build")
    sections: ClassVar[Sections] = {
        "Clothes, clerks and weight": ("style", "disguises", "capacity"),
        "Bonuses": Boons.bonus_fields,
    }


@admin.register(models.Trait)
class TraitAdmin(CatalogAdmin):
    columns = ("blurb",)


@admin.register(models.Item)
class ItemAdmin(CatalogAdmin):
    columns = ("type", "price", "min_depth", "damage", "protection", "style", "durability")
    filters = ("type", "kind")
    sections: ClassVar[Sections] = {
        "As a weapon": ("grip", "kind", "damage"),
        "As clothes, a potion or a scroll": ("style", "heals", "restores", "teaches"),
        "Bonuses while worn": Boons.bonus_fields,
    }


@admin.register(models.Monster)
class MonsterAdmin(WithMoves):
    columns = ("kind", "hp", "might", "move_list")
    filters = ("role", "tactic")
    sections: ClassVar[Sections] = {"Defences": Defences.bonus_fields}

    @admin.display(description="role", ordering="role")
    def kind(self, row: models.Monster) -> str:
        return row.role


@admin.register(models.Region)
class RegionAdmin(Playtested):
    columns = ("adventure", "position", "dragon", "monster_list")
    ordering = (F("adventure_id").asc(nulls_first=True), "position", "id")

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).prefetch_related("monster_slots__monster")

    @admin.display(description="monsters")
    def monster_list(self, row: models.Region) -> str:
        return ", ".join(map(str, row.monster_slots.all()))


@admin.register(models.Clerk)
class ClerkAdmin(CatalogAdmin):
    columns = ("trade", "blurb")
    sections: ClassVar[Sections] = {
        "On the hero's clothes": ("says_delighted", "says_neutral", "says_bored", "says_appalled")
    }


@admin.register(models.Format)
class FormatAdmin(CatalogAdmin):
    columns = ("position", "kits", "dealt", "health_factor", "rated", "clock")
    ordering = ("position", "id")


@admin.register(models.Pacing)
class PacingAdmin(CatalogAdmin):
    columns = ("health_growth", "might_growth", "experience_growth", "gold_growth")
    ordering = ("id",)
    counting = models.Pacing.objects.filter(retired=False).order_by("id")[:1]

    def get_queryset(self, request: HttpRequest) -> Any:
        counts = Q(pk=Subquery(self.counting.values("pk")))
        named = Q(Exists(models.Adventure.objects.filter(pacing=OuterRef("pk"))))
        return super().get_queryset(request).annotate(counts=counts | named)

    @admin.display(description="in play", boolean=True)
    def in_play(self, row: Any) -> bool:
        return bool(row.counts)

    def get_changeform_initial_data(self, request: HttpRequest) -> Any:
        """A new row starts from the numbers in play."""
        in_play = model_to_dict(self.counting.get(), exclude=["id", "name"])
        return in_play | super().get_changeform_initial_data(request)

    def on_trial(self, catalog: Catalog, row: Any) -> Catalog:
        return replace(catalog, pacing=values.value(Pacing, row))

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if not self.get_queryset(request).get(pk=form.instance.pk).counts:
            advice = (
                f"“{form.instance}” is not in play: “{self.counting.get()}” is, as the oldest "
                "row that is not retired, in every adventure that names no pacing of its own."
            )
            self.message_user(request, advice, "warning")


@admin.register(models.Difficulty)
class DifficultyAdmin(CatalogAdmin):
    columns = ("position", "blurb")
    ordering = ("position", "id")


@admin.register(models.Twist)
class TwistAdmin(CatalogAdmin):
    columns = ("blurb",)


@admin.register(models.Achievement)
class AchievementAdmin(Worded):
    columns = ("reads_as", "relic", "event")
    sections: ClassVar[Sections] = {"Unlocks": ("relic", "event")}
