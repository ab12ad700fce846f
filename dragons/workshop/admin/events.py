"""An event with its choices, on one form, and its preview."""

from contextlib import suppress
from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.db.models import CharField
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dragons.catalog import models
from dragons.catalog.models.events import Gated
from dragons.catalog.story_checks import MOST_CHOICES
from dragons.rules.refusal import Refused
from dragons.workshop.admin import lab
from dragons.workshop.admin.base import TRY, CatalogAdmin
from dragons.workshop.admin.inlines import Entries
from dragons.workshop.admin.outcomes import OutcomesField, WithOutcomes, free_name, written
from dragons.workshop.admin.playtests import Playtested
from dragons.workshop.admin.tables import Sections
from dragons.workshop.lab import homes
from world.views import previews

NEEDS = tuple(field.name for field in Gated._meta.fields if "needs" in field.name)
FOLDED = ("collapse",)
CHOICE: Any = (
    (None, {"fields": ("button", "blurb", "effects")}),
    ("Who may take it", {"fields": NEEDS, "classes": FOLDED}),
    ("If it can fail", {"fields": ("chance", "failure", "failure_effects"), "classes": FOLDED}),
    (
        "A relic, an item or a sequel",
        {"fields": ("relic", "item", "sequel", "after"), "classes": FOLDED},
    ),
)


class ChoiceForm(WithOutcomes):
    button = forms.CharField(max_length=60, widget=forms.TextInput({"class": "vTextField"}))
    effects = OutcomesField("What follows", "Its button says so. Gold grows with depth.")
    failure_effects = OutcomesField("What follows a failure")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.pk:
            self.initial = {**self.initial, "button": self.instance.label}

    def has_changed(self) -> bool:
        """A duplicate's choices are to be saved, though each holds only what it opened with."""
        return super().has_changed() or (not self.instance.pk and bool(self["button"].data))

    def save(self, commit: bool = True) -> Any:
        choice = self.instance
        choice.name = choice.name or free_name(models.Choice, f"{choice.event}: {choice.button}")
        if choice.button == choice.name:
            choice.button = ""
        return super().save(commit)


class Choices(Entries, admin.StackedInline[Any, Any]):
    model = models.Choice
    fk_name = "event"
    form = ChoiceForm
    fieldsets = CHOICE
    ordering = ("id",)
    max_num = MOST_CHOICES
    formfield_overrides: ClassVar[Any] = {
        CharField: {"widget": forms.Textarea({"rows": 2, "class": "vLargeTextField"})}
    }

    def get_extra(self, request: HttpRequest, obj: Any = None, **options: Any) -> int:
        return 0 if obj else 2

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).filter(retired=False)

    def copies(self, original: Any) -> list[dict[str, Any]]:
        return [
            model_to_dict(choice, exclude=["id", "event"])
            | written(choice)
            | {"button": choice.label}
            for choice in original.choices.filter(retired=False).order_by("id")
        ]


class EventForm(WithOutcomes):
    effects = OutcomesField("On arrival", "Before any choice is made.")


class OutcomesAdmin(CatalogAdmin):
    """The admin of a table whose form has outcomes, which are its lists."""

    def get_inlines(self, request: HttpRequest, obj: Any) -> Any:
        return self.inlines

    def copy_of(self, original: Any) -> dict[str, Any]:
        return super().copy_of(original) | written(original)


@admin.register(models.Event)
class EventAdmin(Playtested, OutcomesAdmin):
    form = EventForm
    columns = ("adventure", "min_depth", "clerk", "text")
    inlines = (Choices,)
    sections: ClassVar[Sections] = {"Where, and for whom": ("min_depth", "clerk", *NEEDS)}

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        *others, (title, where) = super().get_fieldsets(request, obj)
        arrival = {"fields": ("effects",), "classes": FOLDED}
        return [*others, (title, where | {"classes": FOLDED}), ("On arrival", arrival)]

    def try_out(self, request: HttpRequest, experiment: lab.Experiment) -> HttpResponse:
        if request.POST[TRY] != "preview":
            return super().try_out(request, experiment)
        catalog = experiment.typed
        # An adventure with no region yet has no backdrop or pacing to lend.
        with suppress(Refused):
            catalog = homes.catalog_for("events", experiment.row_id, catalog)
        page = previews.event_page(catalog.events[experiment.row_id], catalog)
        return render(request, "workshop/preview.html", {"page": page})


@admin.register(models.Choice)
class ChoiceAdmin(OutcomesAdmin):
    """For the list, with its export and its retired rows. A choice is written with its event."""

    form = ChoiceForm
    columns = ("event", "chance", "sequel")
    filters = ("event",)
    ordering = ("event", "id")

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        return [(None, {"fields": ("name", "event", "retired")}), *CHOICE]
