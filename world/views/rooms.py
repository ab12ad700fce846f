"""Drawing the room in which a hero stands, or the recap once they have fallen."""

from collections.abc import Sequence
from typing import Any

from django.urls import reverse

from dragons.heroes.access import PlayerRequest
from dragons.heroes.display import ShownHero
from dragons.heroes.models import Hero as HeroRow
from dragons.heroes.store import LoadedHero
from dragons.rules.combat import endings
from dragons.rules.combat.events import Event
from dragons.rules.combat.fight import Fighter
from dragons.rules.dungeon import between_fights, outcomes, party_fights, room_events, votes
from dragons.rules.dungeon.rooms import Room
from dragons.rules.heroes import gear, spellbook
from dragons.rules.heroes.hero import Hero
from dragons.rules.heroes.vitals import restored
from dragons.web.live_pages import Drawing
from world import chronicles, courses, daily, fame, parties, runs
from world.models import Run
from world.place import Place, journey_of, route_of
from world.views import charts

PARTS = (
    "dungeon/scene.html",
    "hero/vitals.html",
    "hero/training.html",
    "hero/relics.html",
    "dungeon/finds.html",
    "dungeon/links.html",
)
PARTY_PARTS = (*PARTS[:-1], "dungeon/party.html", PARTS[-1])


def draw_room(run: Run) -> Drawing:
    loaded = LoadedHero(run.hero)
    place, me = Place(run, loaded.catalog, journey_of(run).region_rooms), ShownHero(loaded)
    here, route, hero = place.here, place.route, loaded.hero
    party = _party(loaded) if loaded.row.party else {}
    members = party.get("members", ())
    forks = route.row(here.depth + 1).forks and not place.ahead
    context = {
        "me": me,
        "row": loaded.row,
        "run": run,
        "place": place,
        "route": route,
        "chart": charts.draw(route, here.depth + 1, (room for room in place.trail if room.cleared)),
        "news": [_tell(Event(*event), loaded.row) for event in here.news],
        "region": route.region(here.depth),
        "arrived": here.depth == 1 or route.region(here.depth) != route.region(here.depth - 1),
        "fork": route.fork(here.depth + 1) if forks else (),
        "doors": [(door, _foes(place, door, len(members))) for door in place.doors()],
        "floor": me.cards(place.floor()),
        "stalls": runs.stalls_of(run.pk),
        "graves": courses.graves(run, here.depth, here.depth + 1),
        "rules": between_fights,
        "offering": between_fights.offering(hero, place.catalog.pacing),
        "damaged": sum(map(gear.is_damaged, hero.items)),
        **_business(place, hero, members),
        **party,
    }
    title = "Daily dungeon" if run.daily_id else "Race" if run.race_id else "Dungeon"
    return Drawing(
        name=f"room {here.depth}", path=run.get_absolute_url(), title=title, context=context
    ).draw(*(PARTY_PARTS if party else PARTS))


def _foes(place: Place, door: Room, party_size: int) -> Sequence[Fighter]:
    foes = runs.living_foes(place) if place.ahead else place.route.foes(door)
    return party_fights.scaled(foes, party_size, door.depth)


def _tell(event: Event, row: HeroRow) -> str:
    return endings.tell(event, ["The party" if row.party and event.what == "killed" else row.name])


def _party(me: LoadedHero) -> dict[str, Any]:
    members, ballot = (
        parties.living(me.row.party),
        parties.ballot_of(parties.party_of(me.row.party)),
    )
    return {
        "members": members,
        "voters": lambda *vote: [row.name for row in members if ballot.votes.get(row.pk) == vote],
        "mates": [row for row in members if row != me.row],
        "dismissible": [pk for pk in ballot.missed if votes.is_gone(ballot, pk)],
    }


def _business(place: Place, hero: Hero, members: Sequence[HeroRow]) -> dict[str, Any]:
    """What the room has for the hero to read or decide, and the template that shows it."""
    route, here, meeting = place.route, place.here, place.route.journey.meeting
    if meeting and (event := room_events.current(route)):
        party = [LoadedHero(row).hero for row in members]
        return {
            "business": "dungeon/event.html",
            "event": event,
            "options": room_events.options(route, here.depth, hero, party),
            "choice": place.catalog.choices.get(meeting.choice),
            "failed": meeting.failed,
            "gains": [outcomes.tell(gain) for gain in meeting.gains],
        }
    if here.kind == "camp":
        ways, carried = (
            spellbook.upgrades_on_offer(hero, place.catalog),
            {m.id for m in hero.carried},
        )
        return {
            "business": "dungeon/camp.html",
            "healing": restored(hero, place.catalog.pacing.camp_heals).health - hero.health,
            "ways": [way for way in ways if way[0].id in carried],
        }
    if here.kind == "master" and route.adventure:
        rivals = fame.hall(place.catalog, route.adventure.id)
        rank = None if place.run.playtest else fame.rank(place.run, rivals)
        return {"business": "dungeon/victory.html", "rank": rank}
    return {}


def draw_recap(request: PlayerRequest, run: Run, last_rounds: list[list[str]]) -> Drawing:
    loaded = LoadedHero(run.hero)
    hall = fame.hall(loaded.catalog, fame.adventure_of(run, loaded.catalog))
    rivals = daily.ranked(run.daily_id) if run.daily_id else hall
    route = route_of(run, loaded.catalog)
    unranked = run.playtest or run.race_id or (run.daily_id and request.user.is_guest)
    context: dict[str, Any] = {
        "me": ShownHero(loaded),
        "request": request,
        "row": loaded.row,
        "run": run,
        "route": route,
        "region": route.region(run.depth),
        "earned": chronicles.earned_by(run, loaded.catalog),
        "rank": None if unranked else fame.rank(run, rivals),
        "famous": fame.best(rivals, 10),
        "board": reverse("daily-board", args=[run.daily_id])
        if run.daily_id
        else f"{reverse('fame')}?run={run.pk}",
        "result": daily.result_line(run, loaded.hero.hero_class) if run.daily_id else "",
        "graves": courses.graves(run, run.depth)[run.depth, run.door],
        "last_rounds": last_rounds,
        "today": daily.today(),
    }
    title = "Victory" if run.crown and not run.killer else f"Here lies {loaded.row.name}"
    return Drawing(
        name="recap",
        path=run.get_absolute_url(),
        title=title,
        context=context,
        layout="dungeon/recap.html",
    )
