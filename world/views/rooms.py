"""Drawing the room in which a hero stands."""

from collections.abc import Sequence
from typing import Any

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
from world import courses, fame, parties, runs
from world.models import Run
from world.place import Place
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
    place, me = Place(run, loaded.catalog, whole_region=True), ShownHero(loaded)
    here, route, hero = place.here, place.route, loaded.hero
    party = _party(loaded) if loaded.row.party else {}
    members, region = party.get("members", ()), route.region(here.depth)
    forks = route.row(here.depth + 1).forks and not place.ahead
    context = {
        "me": me,
        "row": loaded.row,
        "run": run,
        "place": place,
        "route": route,
        "chart": charts.draw(route, here.depth + 1, (room for room in place.trail if room.cleared)),
        "news": [_tell(Event(*event), loaded.row) for event in here.news],
        "region": region,
        "arrived": here.depth == 1 or region != route.region(here.depth - 1),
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
    members = parties.living(me.row.party)
    ballot = parties.ballot_of(parties.party_of(me.row.party))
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
        ways = spellbook.upgrades_on_offer(hero, place.catalog)
        carried = {move.id for move in hero.carried}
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
