"""The map, the hall of fame and the book."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from dragons.catalog import snapshot
from dragons.heroes.access import PlayerRequest, player_required
from dragons.heroes.store import LoadedHero
from dragons.rules.content import offered
from dragons.rules.dungeon import achievements, rooms, terms
from dragons.rules.dungeon.chart import reachable
from dragons.web.forms import cleaned, optional_id
from world import chronicles, fame, runs
from world.models import Room, Sighting
from world.place import journey_of, route_of
from world.views import charts
from world.views.dungeon import run_left


class MapForm(forms.Form):
    depth = forms.IntegerField(required=False, min_value=1)


@require_safe
@player_required
def chart(request: PlayerRequest, hero_id: int) -> HttpResponse:
    """One region's rooms: the way that was taken, and the ways ahead."""
    run = runs.own(request.user, hero_id)
    route = route_of(run, snapshot.edition(run.hero.edition_id))
    depth = min(cleaned(MapForm(request.GET))["depth"] or run.depth, run.depth)
    first = rooms.region_start(depth, route.catalog)
    last = first + len(route.shown_rows(first)) - 1
    trail = list(Room.objects.filter(run=run, depth__range=(first, last)).order_by("depth"))
    rows = route.shown_rows(first)[len(trail) :]
    context = {
        "run": run,
        "route": route,
        "region": route.region(trail[-1].depth),
        "chart": charts.draw(route, first, trail),
        "trail": trail,
        "ahead": [] if run.ended else zip(rows, reachable(rows, trail[-1].door), strict=True),
        "first": first,
        "last": last,
        "stalls": [] if run.ended else runs.stalls_of(run.pk),
    }
    return render(request, "dungeon/map.html", context)


@require_safe
def hall(request: HttpRequest) -> HttpResponse:
    """That of the adventure asked for, or else of the run that was left, or else of the first."""
    catalog, run = snapshot.current(), run_left(request)
    asked = optional_id(request.GET, "adventure") or 0
    adventure = terms.adventure_of(catalog, asked)
    if run and not asked:
        adventure = catalog.adventures.get(fame.adventure_of(run, catalog))
    adventure_id = adventure.id if adventure else 0
    context = {
        "title": "Hall of fame",
        "adventure": adventure,
        "adventures": terms.published(catalog),
        "famous": fame.best(fame.hall(catalog, adventure_id)),
        "parties": fame.best_parties(adventure_id),
        "run": run,
    }
    return render(request, "dungeon/fame.html", context)


@require_safe
@player_required
def book(request: PlayerRequest) -> HttpResponse:
    """Whatever any of a player's heroes has met, held or earned."""
    player, catalog = request.user, terms.with_all_adventures(snapshot.current())
    chronicle, run = chronicles.of(player.pk), run_left(request)
    # A run is only written up now and then.
    if latest := run or (player.hero_id and runs.run_of(player.hero_id)):
        chronicles.add(chronicle, LoadedHero(latest.hero).hero, journey_of(latest).met)
    earned, regions = chronicles.earned(chronicle), offered(catalog.regions)
    regions += [adventure.lair for adventure in terms.published(catalog)]
    locks = [each for each in offered(catalog.achievements) if each.id not in earned]
    context = {
        "catalog": catalog,
        "regions": regions,
        "monsters": {m.id for region in regions for m in (*region.monsters, region.dragon)},
        "kills": dict(Sighting.objects.filter(player=player).values_list("monster", "kills")),
        "relics": offered(catalog.relics),
        "events": offered(catalog.events),
        "achievements": [
            (a, achievements.in_words(a, catalog)) for a in offered(catalog.achievements)
        ],
        "chronicle": chronicle,
        "earned": earned,
        "locked_relics": {each.relic_id: each for each in locks},
        "locked_events": {each.event_id: each for each in locks},
        "run": run,
    }
    return render(request, "dungeon/book.html", context)
