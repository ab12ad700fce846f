"""The loadout editor. Its address for one loadout is the link by which that is shared."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import replace

from battles.arena import loadouts
from battles.arena.loadouts import shown
from battles.models.loadout import NAME_LENGTH
from battles.modes import duels
from dragons.catalog import snapshot
from dragons.heroes.access import PlayerRequest, player_required
from dragons.heroes.models import Player
from dragons.heroes.names import tidy
from dragons.rules.content import Catalog, Kit, Loadout
from dragons.rules.heroes import loadouts as rules
from dragons.rules.moves import Move
from dragons.rules.refusal import Refused
from dragons.web.forms import cleaned, optional_id
from dragons.web.redirects import current_page, go_to, next_page


class LoadoutForm(forms.Form):
    """The editor's fields, which may not make a whole loadout yet."""

    name = forms.CharField(required=False, max_length=NAME_LENGTH)
    passive = forms.IntegerField(required=False)
    opened = forms.CharField(required=False)


def _chosen(data: Any, kit: Kit) -> Loadout:
    asked, ticked = cleaned(LoadoutForm(data)), data.getlist("move")
    moves = rules.in_order(kit, (pk for pk in kit.pool if str(pk) in ticked))
    passive_id = next((each.id for each in kit.passives if each.id == asked["passive"]), 0)
    name = tidy(asked["name"])[:NAME_LENGTH]
    return Loadout(name=name, kit_id=kit.id, passive_id=passive_id, moves=moves)


def _sound(code: str, name: str, catalog: Catalog) -> Loadout:
    if loadout := rules.mended(rules.decoded(code, name), catalog):
        return loadout
    why = "That loadout's kit is not in this game."
    raise Refused(why, cause="missing", link=reverse("loadouts"), label="Your loadouts")


def _by_role(kit: Kit) -> dict[str, list[Move]]:
    pool, groups = kit.pool, dict[str, list[Move]]()
    for pk in rules.in_order(kit, pool):
        groups.setdefault(rules.role(pool[pk]), []).append(pool[pk])
    return groups


@require_safe
@player_required
def own(request: PlayerRequest) -> HttpResponse:
    current = loadouts.current(request.user, snapshot.current())
    return redirect(current.path(next=next_page(request)))


@require_safe
def editor(request: HttpRequest, code: str) -> HttpResponse:
    """Anyone may look. Each change asks again with the form's fields, for the parts it alters."""
    catalog, player = snapshot.current(), request.user if isinstance(request.user, Player) else None
    loadout = _sound(code, tidy(request.GET.get("name", ""))[:NAME_LENGTH], catalog)
    kit, saved = catalog.kits[loadout.kit_id], loadouts.saved_by(player) if player else []
    kept = [(row, rules.mended(row.loadout, catalog)) for row in saved]
    editing = next((row for row, now in kept if now == loadout), None)
    altered = rules.code(loadout) != code
    if "opened" in request.GET:
        loadout = _chosen(request.GET, kit)
    elif not editing:
        loadout = replace(loadout, name=loadouts.free_name(loadout.name or kit.name, saved))
    context = {
        "altered": altered,
        "editing": editing,
        "kit": kit,
        "roles": _by_role(kit),
        "shown": shown(loadout, player, catalog),
        "flaw": rules.flaw(loadout, kit),
        "defaults": [shown(rules.default(k), player, catalog) for k in rules.kits_in(catalog)],
        "usual": player and shown(loadouts.usual(player, catalog), player, catalog),
        "saved": [(row, now and shown(now, player, catalog)) for row, now in kept],
        "onward": next_page(request),
        "scene": duels.ARENA,
        "name_length": NAME_LENGTH,
    }
    return render(request, "arena/loadout.html", context)


@require_POST
@player_required
def save(request: PlayerRequest, code: str) -> HttpResponse:
    catalog = snapshot.current()
    kit = catalog.kits[_sound(code, "", catalog).kit_id]
    if not (loadout := _chosen(request.POST, kit)).name:
        raise Refused("Give your loadout a name.")
    loadouts.save(request.user, loadout, request.POST.get("opened", ""), catalog)
    messages.success(request, f"You will bring {loadout.name} to your next Arena duel.")
    return go_to(request, next_page(request) or reverse("loadouts"))


@require_POST
@player_required
def use(request: PlayerRequest) -> HttpResponse:
    loadouts.use(request.user, optional_id(request.POST, "saved"))
    return redirect(next_page(request) or "loadouts")


@require_POST
@player_required
def delete(request: PlayerRequest) -> HttpResponse:
    loadouts.delete(request.user, optional_id(request.POST, "saved") or 0)
    messages.success(request, "Deleted.")
    return redirect(current_page(request) or "loadouts")  # Where it can be saved again.
