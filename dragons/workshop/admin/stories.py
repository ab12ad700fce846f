"""The lists and forms of events, adventures, the rules of a run, and achievements."""

from typing import Any, ClassVar

from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from dragons.catalog import models
from dragons.catalog.models.events import Gated
from dragons.workshop.admin import forms
from dragons.workshop.admin.base import CatalogAdmin
from dragons.workshop.admin.tables import Sections, Worded

NEEDS = {"Open only to": tuple(field.name for field in Gated._meta.fields if "needs" in field.name)}


@admin.register(models.Event)
class EventAdmin(CatalogAdmin):
    columns = ("min_depth", "clerk", "text")
    search_fields = ("name", "text")
    list_select_related = ("clerk",)
    readonly_fields = ("choice_links",)
    inlines = (forms.EventEffects,)
    sections: ClassVar[Sections] = {"Where": ("min_depth", "clerk"), **NEEDS}

    @admin.display(description="choices")
    def choice_links(self, row: models.Event) -> str:
        links = [
            (reverse("admin:catalog_choice_change", args=[choice.pk]), choice.name)
            for choice in row.choices.order_by("id")
        ]
        links.append((f"{reverse('admin:catalog_choice_add')}?event={row.pk}", "Add a choice"))
        return format_html("{}", format_html_join(" · ", '<a href="{}">{}</a>', links))

    def get_fieldsets(self, request: Any, obj: Any = None) -> Any:
        fieldsets = super().get_fieldsets(request, obj)
        fieldsets[0][1]["fields"] += ["choice_links"] * bool(obj)
        return fieldsets


@admin.register(models.Choice)
class ChoiceAdmin(CatalogAdmin):
    columns = ("event", "chance", "sequel")
    filters = ("event",)
    list_select_related = ("event", "sequel")
    ordering = ("event", "id")
    inlines = (forms.ChoiceEffects,)
    sections: ClassVar[Sections] = {
        "Where, and how likely": ("event", "chance"),
        "If it succeeds": ("relic", "item", "sequel", "after"),
        **NEEDS,
    }


@admin.register(models.Adventure)
class AdventureAdmin(CatalogAdmin):
    columns = ("regions", "master")
    ordering = ("id",)


@admin.register(models.Difficulty)
class DifficultyAdmin(CatalogAdmin):
    columns = ("position", "blurb")
    ordering = ("position", "id")
    inlines = (forms.DifficultyEffects,)


@admin.register(models.Twist)
class TwistAdmin(CatalogAdmin):
    columns = ("blurb",)
    inlines = (forms.TwistEffects,)


@admin.register(models.Achievement)
class AchievementAdmin(Worded):
    columns = ("reads_as", "relic", "event")
    list_select_related = ("relic", "event")
    sections: ClassVar[Sections] = {"Unlocks": ("relic", "event")}
