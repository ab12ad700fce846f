"""What the pages of a hero share. Each is made of parts, and an action sends back only some."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from dragons.heroes.access import PlayerRequest
from dragons.heroes.actions import Actions, Order, do
from dragons.heroes.models import Hero
from dragons.heroes.store import LoadedHero
from dragons.web.forms import cleaned


class OrderForm(forms.Form):
    thing = forms.IntegerField(required=False)
    choice = forms.CharField(required=False, max_length=20)


def own_hero(request: PlayerRequest, hero_id: int) -> LoadedHero:
    """One of the player's heroes, to look at."""
    return LoadedHero(get_object_or_404(Hero, pk=hero_id, player=request.user))


def do_action(request: PlayerRequest, hero_id: int, known: Actions, action: str) -> str:
    if action not in known:
        raise Http404
    asked = cleaned(OrderForm(request.POST))
    return do(request.user, hero_id, known[action], Order(asked["thing"] or 0, asked["choice"]))


def show(
    request: PlayerRequest, page: str, parts: Iterable[str], context: dict[str, Any], note: str = ""
) -> HttpResponse:
    """The whole page, or for htmx only these of its parts. `context` names its own `path`."""
    if request.htmx and not request.htmx.history_restore_request:
        return render(request, "parts.html", context | {"parts": parts, "note": note, "oob": True})
    if request.method == "POST":
        return redirect(context["path"])
    return render(request, page, context)
