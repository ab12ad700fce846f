"""The gate, the room in which the hero stands, and the recap once they have fallen."""

from typing import Any

from django import forms
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from dragons.heroes.access import PlayerRequest, player_required
from dragons.heroes.display import ShownHero
from dragons.heroes.store import LoadedHero
from dragons.heroes.views.parts import do_action, show
from dragons.rules.combat import endings
from dragons.rules.combat.events import Event
from dragons.rules.dungeon import between_fights, rooms
from dragons.rules.heroes import gear
from dragons.web.forms import cleaned
from dragons.web.ids import IdField
from dragons.web.redirects import go_to
from world import daily, fame, runs
from world.actions import ACTIONS
from world.models import Run, Stall
from world.place import Place

PARTS = ("dungeon/scene.html", "hero/vitals.html", "hero/training.html", "dungeon/finds.html")
NOTHING_NEW = 204


@require_safe
@player_required
def gate(request: PlayerRequest) -> HttpResponse:
    if (row := request.user.hero) is None:
        return redirect("new-hero")
    if run := Run.objects.select_related("hero").filter(hero=row).first():
        return run_page(request, run)
    loaded = LoadedHero(row)
    context = {
        "me": ShownHero(loaded),
        "region": rooms.region_at(1, loaded.catalog)[0],
        "best": fame.hall().filter(player=request.user).aggregate(depth=Max("depth"))["depth"],
        "famous": fame.best(fame.hall(), 5),
    }
    return render(request, "dungeon/gate.html", context)


@require_POST
@player_required
def start(request: PlayerRequest, hero_id: int) -> HttpResponse:
    return go_to(request, runs.start(request.user, hero_id).get_absolute_url())


def own_run(request: PlayerRequest, hero_id: int) -> Run:
    return get_object_or_404(Run.objects.select_related("hero"), pk=hero_id, player=request.user)


class RunForm(forms.Form):
    run = IdField(required=False)


def run_left(request: HttpRequest) -> Run | None:
    """The run from whose room a link led to this page, which leads back to it."""
    run_id = cleaned(RunForm(request.GET))["run"]
    return Run.objects.filter(pk=run_id, player=request.user.pk or 0).first() if run_id else None


@require_safe
@player_required
def room(request: PlayerRequest, hero_id: int) -> HttpResponse:
    return run_page(request, own_run(request, hero_id))


@require_POST
@player_required
def act(request: PlayerRequest, hero_id: int, action: str) -> HttpResponse:
    note = do_action(request, hero_id, ACTIONS, action)
    return run_page(request, own_run(request, hero_id), note)


def run_page(request: PlayerRequest, run: Run, note: str = "") -> HttpResponse:
    """Wherever the run has got to: a fight, a room, or its end."""
    if run.hero.battle_code:
        return (
            HttpResponse(status=NOTHING_NEW)
            if request.htmx
            else redirect("battle", run.hero.battle_code)
        )
    if run.ended:
        return HttpResponseClientRefresh() if request.htmx else _recap(request, run)
    loaded = LoadedHero(run.hero)
    place, me = Place(run, loaded.catalog), ShownHero(loaded)
    here, doors = place.here, place.doors()
    region, lap = rooms.region_at(here.depth, loaded.catalog)
    context = {
        "me": me,
        "path": run.get_absolute_url(),
        "run": run,
        "place": place,
        "news": [endings.tell(Event(*event), [loaded.hero.name]) for event in here.news],
        "region": region,
        "lap": lap,
        "first": rooms.region_start(here.depth),
        "doors": [
            (door, runs.living_foes(place) if place.ahead else rooms.foes(door, loaded.catalog))
            for door in doors
        ],
        "floor": me.cards(place.floor()),
        "stalls": stalls_of(run),
        "graves": daily.graves(run, here.depth, here.depth + 1),
        "offering": between_fights.offering(loaded.hero, loaded.catalog.pacing),
        "damaged": sum(map(gear.is_damaged, loaded.hero.items)),
    }
    return show(request, "dungeon/room.html", PARTS, context, note)


def stalls_of(run: Run) -> list[Stall]:
    return list(Stall.objects.filter(run=run).select_related("room").order_by("-room__depth"))


def _recap(request: PlayerRequest, run: Run) -> HttpResponse:
    loaded = LoadedHero(run.hero)
    rivals = daily.ranked(run.daily_id) if run.daily_id else fame.hall()
    unranked = run.daily_id and request.user.is_guest
    context: dict[str, Any] = {
        "me": ShownHero(loaded),
        "run": run,
        "region": rooms.region_at(run.depth, loaded.catalog)[0],
        "rank": None if unranked else fame.rank(run, rivals),
        "famous": fame.best(rivals, 10),
        "board": reverse("daily-board", args=[run.daily_id]) if run.daily_id else reverse("fame"),
        "result": daily.result_line(run, loaded.hero.hero_class) if run.daily_id else "",
        "graves": daily.graves(run, run.depth)[run.depth, run.door],
        "today": daily.today(),
    }
    return render(request, "dungeon/recap.html", context)
