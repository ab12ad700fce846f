"""A careful player's way through a region: rooms are tried in advance, and the best path taken."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import cache, partial
from math import exp, log1p, sqrt
from typing import NamedTuple, get_args

from msgspec.structs import replace

from dragons.rules.combat.fighters import delver
from dragons.rules.dice import QuickDice
from dragons.rules.dungeon import between_fights, clearing, prices, room_events, rooms, trade
from dragons.rules.dungeon.outcomes import Visitor
from dragons.rules.dungeon.rooms import Room, RoomKind
from dragons.rules.dungeon.route import Route
from dragons.rules.heroes import gear, spellbook
from dragons.rules.heroes.hero import Hero
from dragons.rules.heroes.levels import spoils
from dragons.rules.heroes.sheet import limits_of
from dragons.rules.heroes.vitals import restored
from dragons.rules.refusal import Refused
from dragons.rules.simulate.careful_builds import toll, upgrade_gain
from dragons.rules.simulate.careful_worth import HEALTH, gains, health_of, strength

ROUNDS_TRIED = 8
WEIGHTY = ("elite", "dragon", "hoard", "clerk")  # Tried at each door, and not once in a region.
SUPPLIES = 0.5  # What healing in the backpack counts for, against health.
LUCK = 0.3  # How far a fight's toll strays from the one that was tried, as a share of it.
DREAD = 0.5  # The strength for which a hero would be e times less likely to live.


class Result(NamedTuple):
    """What a room does to a hero: as shares of full health, and of their strength."""

    toll: float
    healing: float
    gain: float


class Scout:
    """Remembers what the latest room of each kind gave, to judge those that a map only names."""

    def __init__(self) -> None:
        self.results: dict[tuple[int, RoomKind], list[Result]] = {}

    def best_door(self, route: Route, hero: Hero, doors: Sequence[Room]) -> Room:
        """The one that begins the best path to the region's end."""
        if len(doors) == 1:
            return doors[0]
        depth, stage = doors[0].depth, rooms.stage_of(doors[0].depth, route.catalog)
        rows = route.rows(depth)[(depth - 1) % route.catalog.region_rooms + 1 :]
        tried, kinds = {}, [door.kind for door in doors]
        for door in doors:
            key, rivalled = (stage, door.kind), kinds.count(door.kind) > 1
            if key not in self.results or door.kind in WEIGHTY or rivalled:
                self.results[key] = results(route, hero, door)
            tried[door.door] = self.results[key]
        for ahead, row in enumerate(rows, depth + 1):
            for kind in row.kinds:
                if (stage, kind) not in self.results:
                    self.results[stage, kind] = results(route, hero, _typical(route, ahead, kind))
        rests = route.catalog.pacing.rest_heals * len(between_fights.rations(hero))
        stock = SUPPLIES * (rests + sum(owned.item.heals for owned in hero.backpack)) / 100

        def through(ways: Sequence[Result], step: int, lane: int, reserve: float) -> float:
            return max(
                way.gain
                - DREAD * _peril(way.toll, reserve)
                + onward(step, lane, round(min(1 + stock, reserve - way.toll + way.healing), 1))
                for way in ways
            )

        @cache
        def onward(step: int, lane: int, reserve: float) -> float:
            if step == len(rows):
                return HEALTH * sqrt(max(0, reserve))
            row = rows[step]
            return max(
                through(self.results[stage, row.kinds[to]], step + 1, to, max(0, reserve))
                for to in row.entries[lane]
            )

        reserve = health_of(hero) + stock
        return max(doors, key=lambda door: through(tried[door.door], 0, door.door, reserve))


def _peril(lost: float, reserve: float) -> float:
    """Minus the logarithm of the chance to come through."""
    return log1p(exp((lost - reserve) / (LUCK * lost))) if lost > 0 else 0


def _typical(route: Route, depth: int, kind: RoomKind) -> Room:
    region = route.region(depth)
    return rooms.furnished(Room(depth, 0, kind), region, (), QuickDice(depth), route.catalog)


def results(route: Route, hero: Hero, room: Room) -> list[Result]:
    """One for each way to use a room. Its loot, stock and event are another seed's: no peeking."""
    trial, foes, lost = copy(route), route.foes(room), 0.0
    trial.seed = f"not {route.seed}"
    # The Dragon Master is met whatever the path, and shows no intent to try a fight by.
    if foes and all(foe.tactic for foe in foes):
        lost = toll(delver(restored(hero, 100)), foes, ROUNDS_TRIED)
    hurt = replace(hero, health=limits_of(hero)[0] // 3 + 1)
    start = Visitor(hurt, room.depth, route.catalog, QuickDice(room.depth))
    before, earned = strength(start), sum(spoils(foe.experience) for foe in foes)
    wiser = replace(hurt, experience=hero.experience + earned)
    cleared, _, floor = clearing.clear(trial, room, wiser)
    choices = [o.choice for o in room_events.options(trial, room.depth, cleared) if not o.obstacle]
    told = max(0, *gains(route.catalog, room.depth, cleared, choices)) if choices else 0
    full, found = limits_of(hero)[0], []
    for after in (cleared, *_uses(trial, room, cleared)):
        end = Visitor(after, room.depth, route.catalog, start.dice, floor=list(floor))
        healing = (after.health - hurt.health) / full
        found.append(Result(lost, healing, strength(end) - before + told))
    return found


def _uses(route: Route, room: Room, hero: Hero) -> Iterator[Hero]:
    """What a camp, a shrine or a clerk could make of a hero."""
    catalog, plain = route.catalog, prices.Opinion(gear.style(hero))
    if room.kind == "camp":
        with suppress(Refused):
            yield between_fights.camp(hero, catalog.pacing)
        if ways := spellbook.upgrades_on_offer(hero, catalog):
            yield spellbook.with_upgrade(hero, *max(ways, key=partial(upgrade_gain, hero)))
    for blessing in get_args(between_fights.Blessing) if room.kind == "shrine" else ():
        with suppress(Refused):
            yield between_fights.bless(hero, blessing, catalog.pacing)
    for clerk in room.clerks:
        for item in trade.stock(route.seed, room.depth, clerk, catalog):
            with suppress(Refused):
                if item.type == "weapon":
                    price = prices.price(item.price, plain)
                    yield trade.buy(hero, item, plain, price, wear=True)[0]
        for relic, base in trade.relics_on_sale(route.seed, room.depth, hero, catalog).items():
            with suppress(Refused):
                yield trade.buy_relic(hero, relic, base, plain, prices.price(base, plain))
