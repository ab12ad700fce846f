"""Drawing the room in which a hero stands, or the recap once they have fallen."""

from typing import Any

from django.urls import reverse

from dragons.heroes.access import PlayerRequest
from dragons.heroes.display import ShownHero
from dragons.heroes.store import LoadedHero
from dragons.rules.combat import endings
from dragons.rules.combat.events import Event
from dragons.rules.dungeon import between_fights, rooms
from dragons.rules.heroes import gear
from dragons.web.live_pages import Drawing
from world import daily, fame, runs
from world.models import Run
from world.place import Place

PARTS = (
    "dungeon/scene.html",
    "hero/vitals.html",
    "hero/training.html",
    "hero/relics.html",
    "dungeon/finds.html",
    "dungeon/links.html",
)


def draw_run(request: PlayerRequest, run: Run) -> Drawing:
    loaded = LoadedHero(run.hero)
    return _recap(request, run, loaded) if run.ended else _room(run, loaded)


def _room(run: Run, loaded: LoadedHero) -> Drawing:
    place, me = Place(run, loaded.catalog, rooms.REGION_ROOMS), ShownHero(loaded)
    here, doors = place.here, place.doors()
    region, lap = rooms.region_at(here.depth, loaded.catalog)
    context = {
        "me": me,
        "row": loaded.row,
        "trail": {room.depth: room.kind for room in place.trail},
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
        "stalls": runs.stalls_of(run.pk),
        "graves": daily.graves(run, here.depth, here.depth + 1),
        "offering": between_fights.offering(loaded.hero, loaded.catalog.pacing),
        "damaged": sum(map(gear.is_damaged, loaded.hero.items)),
    }
    title = "Daily dungeon" if run.daily_id else "Dungeon"
    return Drawing(
        name=f"room {here.depth}", path=run.get_absolute_url(), title=title, context=context
    ).draw(*PARTS)


def _recap(request: PlayerRequest, run: Run, loaded: LoadedHero) -> Drawing:
    rivals = daily.ranked(run.daily_id) if run.daily_id else fame.hall()
    unranked = run.daily_id and request.user.is_guest
    context: dict[str, Any] = {
        "me": ShownHero(loaded),
        "request": request,
        "row": loaded.row,
        "run": run,
        "region": rooms.region_at(run.depth, loaded.catalog)[0],
        "rank": None if unranked else fame.rank(run, rivals),
        "famous": fame.best(rivals, 10),
        "board": reverse("daily-board", args=[run.daily_id]) if run.daily_id else reverse("fame"),
        "result": daily.result_line(run, loaded.hero.hero_class) if run.daily_id else "",
        "graves": daily.graves(run, run.depth)[run.depth, run.door],
        "today": daily.today(),
    }
    title = f"Here lies {loaded.row.name}"
    return Drawing(
        name="recap",
        path=run.get_absolute_url(),
        title=title,
        context=context,
        layout="dungeon/recap.html",
    )
