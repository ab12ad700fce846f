"""The gate, setting out, and what is done in a room."""

from django import forms
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from dragons.heroes.access import PlayerRequest, player_required
from dragons.heroes.display import ShownHero
from dragons.heroes.store import LoadedHero
from dragons.heroes.views.buttons import do_action
from dragons.rules.content import offered
from dragons.rules.dungeon import rooms, terms
from dragons.web.forms import cleaned
from dragons.web.ids import IdField
from dragons.web.links import url
from dragons.web.live_actions import acted, live_action
from dragons.web.redirects import go_to
from world import chronicles, fame, parties, runs
from world.actions import ACTIONS
from world.models import Run


@require_safe
@player_required
def gate(request: PlayerRequest, adventure_id: int = 0, *, onward: bool = True) -> HttpResponse:
    """It leads `onward` to the hero's own run, unless a party waits as well."""
    if (row := request.user.hero) is None:
        return redirect("new-hero")
    run, together = runs.run_of(row.pk), parties.unfinished(request.user)
    if run and onward and not together:
        return redirect(run)
    loaded = LoadedHero(row)
    context = {
        "own_run": run,
        "parties": together,
        "me": ShownHero(loaded),
        "region": rooms.region_at(1, loaded.catalog),
        "adventure": terms.adventure_of(loaded.catalog, adventure_id),
        "difficulties": offered(loaded.catalog.difficulties),
        "hardest": chronicles.hardest_open(row.player_id, loaded.catalog),
        "best": fame.hall().filter(player=request.user).aggregate(depth=Max("depth"))["depth"],
        "famous": fame.best(fame.hall(), 5),
    }
    return render(request, "dungeon/gate.html", context)


class StartForm(forms.Form):
    difficulty = forms.IntegerField(required=False, min_value=0)
    adventure = IdField(required=False)


@require_POST
@player_required
def start(request: PlayerRequest, hero_id: int) -> HttpResponse:
    asked = cleaned(StartForm(request.POST))
    run = runs.start(
        request.user,
        hero_id,
        difficulty=asked["difficulty"] or 0,
        adventure_id=asked["adventure"] or 0,
    )
    return go_to(request, run.get_absolute_url())


class RunForm(forms.Form):
    run = IdField(required=False)


def run_left(request: HttpRequest) -> Run | None:
    """The run from whose room a link led to this page, which leads back to it."""
    run_id = cleaned(RunForm(request.GET))["run"]
    return Run.objects.filter(pk=run_id, player=request.user.pk or 0).first() if run_id else None


@live_action
@player_required
def act(request: PlayerRequest, hero_id: int, action: str) -> HttpResponse:
    return acted(request, url("room", hero_id), do_action(request, hero_id, ACTIONS, action))
