"""“Playtest from here”: a form is saved, and its editor is put into the game at that row."""

import secrets
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from dragons.catalog import snapshot
from dragons.catalog.tables import TABLE_OF
from dragons.rules.content import Catalog, offered
from dragons.rules.dungeon import terms
from dragons.rules.dungeon.route import Route
from dragons.rules.refusal import Refused
from dragons.rules.simulate import rehearsals
from dragons.workshop.admin.base import PLAYTEST, CatalogAdmin
from dragons.workshop.lab import homes, measuring
from world import playtests


class PlaytestForm(forms.Form):
    prefix = "playtest"

    depth = forms.IntegerField(required=False, min_value=1, initial=1)
    hero_class = forms.TypedChoiceField(label="As", required=False, coerce=int)

    def __init__(self, data: Any = None) -> None:
        super().__init__(data, use_required_attribute=False)
        classes = [(each.id, each.name) for each in offered(snapshot.current().classes)]
        self.fields["hero_class"].choices = [("", "a fitting class"), *classes]  # type: ignore[attr-defined]


def _spot(table: str, row_id: int, depth: int, catalog: Catalog) -> playtests.Spot:
    route = Route("", terms.new_journey(catalog), catalog)
    if table == "events":
        event = catalog.events[row_id]
        return playtests.Spot(rehearsals.depth_for(event, route), event=event)
    if table == "regions":
        region = catalog.regions[row_id]
        return playtests.Spot(rehearsals.start_of(region, route) + 1, region=region)
    depth = catalog.rooms[row_id].depth if table == "rooms" else depth
    if depth > route.last_depth:
        raise Refused(f"The adventure ends at depth {route.last_depth}.")
    fixed = route.fixed(depth)
    return playtests.Spot(depth, event=catalog.events.get(fixed.event_id or 0) if fixed else None)


def _begin(request: Any, row: Any, editing: str) -> HttpResponse:
    form, table = PlaytestForm(request.POST), TABLE_OF[type(row)].name
    for field, errors in form.errors.items():
        raise Refused(f"{form[field].label}: {errors[0]}")
    if row.retired:
        raise Refused(f"“{row}” is retired, so no one meets it.")
    catalog = homes.catalog_for(table, row.pk, snapshot.current())
    spot = _spot(table, row.pk, form.cleaned_data["depth"] or 1, catalog)
    chosen = catalog.classes.get(form.cleaned_data["hero_class"])
    hero_class, seed = chosen or rehearsals.class_for(spot.event, catalog), secrets.token_hex(32)
    terms.admit(terms.adventure_of(catalog), hero_class)
    with measuring.bench() as bench:
        [arrival] = bench.each(partial(rehearsals.arrival, catalog, spot.depth, seed), [hero_class])
    request.session[playtests.EDITING] = editing
    return redirect(playtests.begin(request.user, arrival, spot, seed))


class Playtested(CatalogAdmin):
    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["playtest"] = PlaytestForm(request.POST if PLAYTEST in request.POST else None)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: Any, obj: Any, form: Any, change: bool) -> None:
        request.saved = obj
        super().save_model(request, obj, form, change)

    def changeform_view(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        """The hero is brought up once the form's transaction is over, as that takes a while."""
        response = super().changeform_view(request, *args, **kwargs)
        if PLAYTEST not in request.POST or response.status_code != 302:
            return response
        if not hasattr(request, "saved"):  # Someone has deleted it.
            return response
        editing = reverse(f"admin:catalog_{self.opts.model_name}_change", args=[request.saved.pk])
        try:
            return _begin(request, request.saved, editing)
        except Refused as refused:
            messages.warning(request, f"Saved, but there is no playtest. {refused}")
            return redirect(editing)

    def message_user(self, request: HttpRequest, *args: Any, **options: Any) -> None:
        if PLAYTEST not in request.POST:  # The admin's word of a save would show up in the game.
            super().message_user(request, *args, **options)
