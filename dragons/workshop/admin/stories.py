"""The lists and forms of the rules of a run, and of achievements."""

from typing import ClassVar

from django.contrib import admin

from dragons.catalog import models
from dragons.workshop.admin import forms
from dragons.workshop.admin.base import CatalogAdmin
from dragons.workshop.admin.tables import Sections, Worded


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
