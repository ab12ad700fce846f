"""The form of a catalog row, and the inlines of its lists."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.options import InlineModelAdmin
from django.forms.models import model_to_dict
from django.http import HttpRequest

from dragons.catalog import models, snapshot
from dragons.catalog.soundness import Flaw
from dragons.catalog.tables import TABLE_OF, key
from dragons.rules.combat import words
from dragons.rules.content import Catalog
from dragons.rules.dungeon import outcome_words
from dragons.rules.effects import NOW
from dragons.workshop.sheets.saving import describe


class RowForm(forms.ModelForm[Any]):
    # What the same values broke when they were saved on trial.
    flaws: tuple[Flaw, ...] = ()

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = type(self.instance).objects.exclude(pk=self.instance.pk)
        # The database's own constraint ignores case in ASCII only.
        if key(name) in map(key, others.values_list("name", flat=True)):
            raise forms.ValidationError("Another row has this name.")
        return name

    def clean(self) -> None:
        super().clean()
        mine = TABLE_OF[type(self.instance)].name, key(self.cleaned_data.get("name", ""))
        for flaw in self.flaws:
            here = (flaw.table, key(flaw.name)) == mine and flaw.column in self.fields
            self.add_error(flaw.column if here else None, str(flaw))

    def differences(self) -> list[str]:
        """Each changed field with its old and new value, for the row's history."""
        return [
            describe(name, self._was(name), self.cleaned_data[name]) for name in self.changed_data
        ]

    def _was(self, name: str) -> object:
        field, value = self.fields[name], self.initial.get(name)
        return field.to_python(value) if isinstance(field, forms.ModelChoiceField) else value


def undeleting(field: Any) -> Any:
    """The cross beside a list of rows would delete the row itself, where one expects a blank."""
    field.widget.can_delete_related = False
    return field


class Entries(InlineModelAdmin[Any, Any]):
    """Rows on another's form, in a number of queries that does not grow with them."""

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **options)
        return undeleting(field) if db_field.is_relation else field

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        field: Any = super().formfield_for_foreignkey(db_field, request, **options)
        if db_field.name not in ("owner", self.fk_name):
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

    target = "move"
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


class ClassMoves(Moves):
    model = models.ClassMove


class ClassPartyMoves(Moves):
    model = models.ClassPartyMove


class KitMoves(Moves):
    model = models.KitMove


class KitSpares(Moves):
    model = models.KitSpare


class KitPassives(Slots):
    model = models.KitPassive
    target = "passive"


class LoadoutMoves(Moves):
    model = models.LoadoutMove


class MonsterMoves(Moves):
    model = models.MonsterMove


class RegionMonsters(Slots):
    model = models.RegionMonster
    extra = 3
    target = "monster"

    def label(self, row: Any, catalog: Catalog) -> str:
        return f"{row.name} ({row.role}, {row.hp} health)"


class Effects(Slots):
    target = "effect"
    voice = words.YOU

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == self.target:
            options["queryset"] = models.Effect.objects.exclude(when=NOW)
        return super().formfield_for_foreignkey(db_field, request, **options)

    def label(self, row: Any, catalog: Catalog) -> str:
        effect = catalog.effects.get(row.pk)
        return f"{row.name}: {outcome_words.sentence(effect, self.voice)}" if effect else row.name


class StatusEffects(Effects):
    model = models.StatusEffect


class MoveEffects(Effects):
    model = models.MoveEffect


class PerkEffects(Effects):
    model = models.PerkEffect


class PassiveEffects(Effects):
    model = models.PassiveEffect


class ItemEffects(Effects):
    model = models.ItemEffect


class MonsterEffects(Effects):
    model = models.MonsterEffect
    voice = words.IT


class TraitEffects(Effects):
    model = models.TraitEffect
    voice = words.IT


class RelicEffects(Effects):
    model = models.RelicEffect


class UpgradeEffects(Effects):
    model = models.UpgradeEffect


class MoveUpgrades(Slots):
    model = models.MoveUpgrade
    target = "upgrade"


class RelicCurses(Slots):
    model = models.RelicCurse
    fk_name = "owner"
    target = "curse"


class RuleEffects(Effects):
    voice = words.IT


class DifficultyEffects(RuleEffects):
    model = models.DifficultyEffect


class TwistEffects(RuleEffects):
    model = models.TwistEffect
