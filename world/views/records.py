"""The map, the hall of fame and the bestiary."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from dragons.catalog import snapshot
from dragons.heroes.access import PlayerRequest, player_required
from dragons.rules.content import offered
from dragons.rules.dungeon import rooms
from dragons.web.forms import cleaned
from world import fame, runs
from world.models import Room, Sighting
from world.views.dungeon import run_left

MIDDLE, HALF_LANE = 200, 46  # Across the map.


class MapForm(forms.Form):
    depth = forms.IntegerField(required=False, min_value=1)


@require_safe
@player_required
def chart(request: PlayerRequest, hero_id: int) -> HttpResponse:
    """One region of the path, with the doors that were not taken."""
    run = runs.own(request.user, hero_id)
    catalog = snapshot.edition(run.hero.edition_id)
    first = rooms.region_start(min(cleaned(MapForm(request.GET))["depth"] or run.depth, run.depth))
    depths = (first, first + rooms.REGION_ROOMS - 1)
    rows = []
    for room in Room.objects.filter(run=run, depth__range=depths).order_by("depth"):
        hinted = rooms.kinds_at(run.seed, room.depth, catalog) if room.previous_id else []
        kinds: dict[int, str] = {**dict(enumerate(hinted)), room.door: room.kind}
        lanes = {door: MIDDLE + HALF_LANE * (2 * door + 1 - len(kinds)) for door in kinds}
        rows.append((room, kinds, lanes))
    context = {
        "run": run,
        "catalog": catalog,
        "region": rooms.region_at(first, catalog)[0],
        "rows": rows,
        "first": first,
        "middle": MIDDLE,
        "stalls": [] if run.ended else runs.stalls_of(run.pk),
    }
    return render(request, "dungeon/map.html", context)


@require_safe
def hall(request: HttpRequest) -> HttpResponse:
    context = {"title": "Hall of fame", "famous": fame.best(fame.hall()), "run": run_left(request)}
    return render(request, "dungeon/fame.html", context)


@require_safe
@player_required
def bestiary(request: PlayerRequest) -> HttpResponse:
    kills = dict(Sighting.objects.filter(player=request.user).values_list("monster", "kills"))
    regions = offered(snapshot.current().regions)
    every = {monster.id for region in regions for monster in (*region.monsters, region.dragon)}
    context = {
        "regions": regions,
        "kills": kills,
        "met": len(every & set(kills)),
        "all": len(every),
        "run": run_left(request),
    }
    return render(request, "dungeon/bestiary.html", context)
