"""Setting out, walking on, and what a fight changes in the world."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

import msgspec
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from dragons.catalog import snapshot
from dragons.heroes import store
from dragons.heroes.models import Player
from dragons.heroes.store import LoadedHero
from dragons.rules.combat.events import Event
from dragons.rules.combat.fight import Fighter
from dragons.rules.content import Adventure, Catalog
from dragons.rules.dungeon import clearing, room_events, rooms, terms
from dragons.rules.dungeon.aftermath import HERO_SEAT
from dragons.rules.dungeon.journey import Journey
from dragons.rules.heroes.hero import Hero
from dragons.rules.refusal import Refused
from dragons.web import rows
from world import chronicles
from world.models import Enemy, Room, Run, Sighting, Stall
from world.place import Place

MILESTONES = ("dragon", "hoard", "master")  # After these, and at its end, a run is written up.

_run = rows.prepared(lambda hero: Run.objects.filter(pk=hero))


stalls_of = rows.prepared(
    lambda run: Stall.objects.filter(run=run).select_related("room").order_by("-room__depth")
)


_own = rows.prepared(
    lambda hero, player: Run.objects.select_related("hero").filter(pk=hero, player=player)
)


def own(player: Player, hero_id: int) -> Run:
    if not (found := _own(hero_id, player.pk)):
        raise Http404("That is not your run.")
    return found[0]


def run_of(hero_id: int) -> Run | None:
    return next(iter(_run(hero_id)), None)


def place_of(loaded: LoadedHero) -> Place:
    if (run := run_of(loaded.row.pk)) is None:
        message = f"{loaded.row.name} has not gone into the dungeon."
        raise Refused(message, link=reverse("dungeon"), label="Dungeon")
    return Place(run, loaded.catalog)


class Delver(LoadedHero):
    """A hero, and where they are in their run."""

    @cached_property
    def place(self) -> Place:
        return place_of(self)


def start(player: Player, hero_id: int, difficulty: int = 0, adventure_id: int = 0) -> Run:
    """Begin a run alone. A hero who has set out already goes on."""
    with store.acting(player, hero_id) as loaded:
        if run := run_of(hero_id):
            return run
        adventure = terms.adventure_of(loaded.catalog, adventure_id)
        check_difficulty(player.pk, loaded.catalog, difficulty, adventure)
        journey = journey_for(player.pk, loaded.catalog, difficulty, adventure)
        run = Run(hero=loaded.row, player=player, seed=secrets.token_hex(32))
        return set_out(loaded, run, journey)


def check_difficulty(
    player_id: int, catalog: Catalog, difficulty: int, adventure: Adventure | None
) -> None:
    adventure_id = adventure.id if adventure else 0
    if difficulty and difficulty > chronicles.hardest_open(player_id, catalog, adventure_id):
        raise Refused(f"Difficulty {difficulty} opens with a victory at the one before it.")


def journey_for(
    player_id: int, catalog: Catalog, difficulty: int, adventure: Adventure | None
) -> Journey:
    """A new one, with what this player has unlocked."""
    earned = chronicles.earned(chronicles.of(player_id))
    return terms.new_journey(catalog, difficulty, earned=earned, adventure=adventure)


def set_out(loaded: LoadedHero, run: Run, journey: Journey) -> Run:
    """Store a new run, make its first room and hand out supplies."""
    catalog = loaded.catalog
    rooms.region_at(1, catalog)  # Refuses if there is no dungeon.
    terms.admit(catalog.adventures.get(journey.adventure), loaded.hero.hero_class)
    run.adventure_id, run.journey = journey.adventure or None, msgspec.json.encode(journey).decode()
    run.save(force_insert=True)
    build(run, rooms.entrance(run.seed, terms.catalog_under(journey, catalog)), None)
    place = Place(run, catalog)
    loaded.hero, dropped = place.route.set_out(loaded.hero)
    place.lay_down(dropped)
    clear(loaded, place, place.deepest())
    place.save()
    return run


def build(run: Run, plan: rooms.Room, previous: Room | None) -> tuple[Room, list[Enemy]]:
    room = Room(
        run_id=run.pk,
        previous_id=previous.pk if previous else None,
        depth=plan.depth,
        door=plan.door,
        kind=plan.kind,
        cleared=not plan.enemies,
    )
    enemies = [Enemy(room_id=room.pk, monster_id=monster.id) for monster in plan.enemies]
    rows.create([room])
    rows.create(enemies)
    for clerk in plan.clerks:
        fresh = {"room": room, "sold": []}
        Stall.objects.update_or_create(run=run, clerk_id=clerk.id, defaults=fresh)
    _add_to_bestiary(run, dict.fromkeys((monster.id for monster in plan.enemies), 0))
    return room, enemies


def _add_to_bestiary(run: Run, kills: Mapping[int, int]) -> None:
    """Each monster, with how many more of it have been killed."""
    if run.playtest:
        return
    # A course's catalog may hold a monster that the host has deleted since.
    known = snapshot.current().monsters if run.course else kills
    pages = [
        (run.player_id, monster, count) for monster, count in kills.items() if monster in known
    ]
    rows.add_up(Sighting, ("player_id", "monster_id"), "kills", pages)


def require_alone(loaded: LoadedHero) -> None:
    if loaded.row.party:
        raise Refused("A party decides that by vote.")


def has_opened(me: Delver, depth: int, door: int) -> bool:
    """Whether the hero is behind this door of the room at `depth`."""
    run = me.place.run
    stayed = bool(me.row.battle_code) or not me.place.ahead
    return (run.depth, run.door) == (depth + 1, door) and stayed


def behind_door(me: Delver, depth: int, door: int) -> rooms.Room:
    """What lies behind a door of the room at `depth`, if that is where the hero stands."""
    place = me.place
    plan = next((room for room in place.doors() if room.door == door), None)
    if depth != place.here.depth or plan is None:
        message = f"That door is not in the room where {me.row.name} is now."
        raise Refused(message, link=place.run.get_absolute_url(), label="Look around")
    return plan


def walk_on(me: Delver, plan: rooms.Room, party: Sequence[Hero] = ()) -> None:
    """Go through the door to this room. If the place then has a room `ahead`, a fight is due."""
    place = me.place
    if place.here.closed:
        rows.change(place.here, closed=False)
    if not place.ahead:
        place.enter(*build(place.run, plan, place.here))
        place.route.enter(plan)
        if not plan.enemies:
            report(place, clear(me, place, plan, party))
        place.save(depth=plan.depth, door=plan.door)


def answer(loaded: LoadedHero, place: Place, choice_id: int, party: Sequence[Hero] = ()) -> None:
    """Make a choice in the room's event."""
    depth = place.here.depth
    loaded.hero, floor = room_events.choose(place.route, depth, loaded.hero, choice_id, party)
    place.lay_down(floor)
    place.save()


def living_foes(place: Place) -> tuple[Fighter, ...]:
    """At full health, however the hero left them."""
    foes = zip(place.route.foes(place.deepest()), place.enemies, strict=True)
    return tuple(fighter for fighter, enemy in foes if not enemy.slain)


def slay(place: Place, indexes: Sequence[int]) -> None:
    """Mark as dead these of the living enemies. The run is left for `conclude` to store."""
    run, living = place.run, [enemy for enemy in place.enemies if not enemy.slain]
    fallen = [living[index] for index in indexes]
    for enemy in fallen:
        enemy.slain = True
    rows.save(fallen, ("slain",))
    run.kills += len(fallen)
    _add_to_bestiary(run, Counter(enemy.monster_id for enemy in fallen))


def clear(
    loaded: LoadedHero, place: Place, room: rooms.Room, party: Sequence[Hero] = ()
) -> list[Event]:
    """The hero takes the deepest room and its gold. The rest of its loot lies on the floor."""
    loaded.hero, gold, floor = clearing.clear(place.route, room, loaded.hero, party)
    place.here, place.ahead = place.trail[-1], None
    place.lay_down(floor)
    return [Event("gold", HERO_SEAT, amount=gold)] if gold else []


def conclude(loaded: LoadedHero, place: Place, rounds: int) -> list[Event]:
    """Store the run after a fight, with any victory and achievements that it has brought."""
    run, route, news = place.run, place.route, []
    route.fought(rounds)
    place.save(kills=run.kills)
    if route.won and not run.crown:
        rows.change(run, crown=route.journey.difficulty + 1, rounds=route.journey.rounds)
        news.append(Event("champion", HERO_SEAT))
        if run.course or loaded.row.party or not route.endless:
            bury(loaded, run, "")
    if not run.playtest and (run.ended or (not place.ahead and place.here.kind in MILESTONES)):
        earned = chronicles.write_up(place, loaded.hero)
        news += (Event("achievement", HERO_SEAT, note=each.name) for each in earned)
    return news


def report(place: Place, news: list[Event]) -> None:
    """Store what has happened in the room where the hero stands, which is a cleared one."""
    rows.change(place.here, cleared=True, news=msgspec.to_builtins(news))


def cut_short(loaded: LoadedHero, run: Run) -> None:
    """End a run where it stands. Its player keeps what it has earned and met."""
    bury(loaded, run, "")
    chronicles.write_up(place_of(loaded), loaded.hero)


def bury(loaded: LoadedHero, run: Run, killer: str, battle_code: str = "") -> None:
    loaded.row.died = run.ended = timezone.now()
    loaded.row.save(update_fields=["died"])
    run.killer, run.last_battle = killer, battle_code
    run.save(update_fields=["ended", "killer", "last_battle"])
