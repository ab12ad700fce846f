"""Setting out, walking on, and what a fight changes in the world."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence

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
from dragons.rules.dungeon import clearing, rooms, terms
from dragons.rules.dungeon.aftermath import HERO_SEAT
from dragons.rules.dungeon.journey import Journey
from dragons.rules.refusal import Refused
from dragons.web import rows
from world import chronicles
from world.models import Daily, Enemy, Room, Run, Sighting, Stall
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


def start(
    player: Player,
    hero_id: int,
    daily: Daily | None = None,
    difficulty: int = 0,
    adventure_id: int = 0,
) -> Run:
    """Make the first room and hand out supplies. A hero who has set out already goes on."""
    with store.acting(player, hero_id) as loaded:
        if run := run_of(hero_id):
            return run
        catalog, seed = loaded.catalog, daily.seed if daily else secrets.token_hex(32)
        rooms.region_at(1, catalog)  # Refuses if there is no dungeon.
        adventure = terms.adventure_of(catalog, adventure_id)
        terms.admit(adventure, loaded.hero.hero_class)
        run = Run(hero=loaded.row, player=player, daily=daily, seed=seed)
        run.adventure_id = adventure.id if adventure else None
        run.journey = msgspec.json.encode(_terms(run, catalog, difficulty, adventure)).decode()
        run.save(force_insert=True)
        _build(run, rooms.entrance(seed, catalog), None)
        place = Place(run, catalog)
        loaded.hero, dropped = place.route.set_out(loaded.hero)
        place.lay_down(dropped)
        clear(loaded, place, place.deepest())
        place.save()
        return run


def _terms(run: Run, catalog: Catalog, difficulty: int, adventure: Adventure | None) -> Journey:
    """A daily is the same for everyone, so nothing in it is locked."""
    if run.daily_id:
        twist = terms.twist_of(run.daily_id.toordinal(), catalog)
        return terms.new_journey(catalog, twist=twist.id if twist else 0, adventure=adventure)
    if difficulty and difficulty > chronicles.hardest_open(run.player_id, catalog):
        raise Refused(f"Difficulty {difficulty} opens with a victory at the one before it.")
    earned = chronicles.earned(chronicles.of(run.player_id))
    return terms.new_journey(catalog, difficulty, earned=earned, adventure=adventure)


def _build(run: Run, plan: rooms.Room, previous: Room | None) -> tuple[Room, list[Enemy]]:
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
    _sight(run, dict.fromkeys((monster.id for monster in plan.enemies), 0))
    return room, enemies


def _sight(run: Run, kills: Mapping[int, int]) -> None:
    """Enter these monsters in the bestiary, or add to their kills."""
    # A daily's catalog may hold a monster that the host has deleted since.
    known = snapshot.current().monsters if run.daily_id else kills
    pages = [
        (run.player_id, monster, count) for monster, count in kills.items() if monster in known
    ]
    rows.add_up(Sighting, ("player_id", "monster_id"), "kills", pages)


def open_door(loaded: LoadedHero, place: Place, depth: int, door: int) -> None:
    """Go through a door of the room at `depth`. If the place has a room `ahead`, a fight is due."""
    run, plan = place.run, next((room for room in place.doors() if room.door == door), None)
    if depth != place.here.depth or plan is None:
        message = f"That door is not in the room where {loaded.row.name} is now."
        raise Refused(message, link=run.get_absolute_url(), label="Look around")
    if place.here.closed:
        rows.change(place.here, closed=False)
    if not place.ahead:
        place.enter(*_build(run, plan, place.here))
        place.route.enter(plan)
        if not plan.enemies:
            report(place, clear(loaded, place, plan))
        place.save(depth=plan.depth, door=plan.door)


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
    _sight(run, Counter(enemy.monster_id for enemy in fallen))


def clear(loaded: LoadedHero, place: Place, room: rooms.Room) -> list[Event]:
    """The hero takes the deepest room and its gold. The rest of its loot lies on the floor."""
    loaded.hero, gold, floor = clearing.clear(place.route, room, loaded.hero)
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
        if run.daily_id:
            bury(loaded, run, "")
    if run.ended or (not place.ahead and place.here.kind in MILESTONES):
        earned = chronicles.write_up(place, loaded.hero)
        news += (Event("achievement", HERO_SEAT, note=each.name) for each in earned)
    return news


def report(place: Place, news: list[Event]) -> None:
    """Store what has happened in the room where the hero stands, which is a cleared one."""
    rows.change(place.here, cleared=True, news=msgspec.to_builtins(news))


def bury(loaded: LoadedHero, run: Run, killer: str, battle_code: str = "") -> None:
    loaded.row.died = run.ended = timezone.now()
    loaded.row.save(update_fields=["died"])
    run.killer, run.last_battle = killer, battle_code
    run.save(update_fields=["ended", "killer", "last_battle"])
