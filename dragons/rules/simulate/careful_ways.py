"""A careful player's way through a region's map, and their answers to its events."""

from collections.abc import Callable, Sequence
from math import log, sqrt

from dragons.rules.content import Choice
from dragons.rules.dice import QuickDice
from dragons.rules.dungeon import room_events
from dragons.rules.dungeon.outcomes import Visitor
from dragons.rules.dungeon.rooms import REGION_ROOMS, Room, RoomKind, grown
from dragons.rules.dungeon.route import Route
from dragons.rules.heroes.hero import Hero
from dragons.rules.heroes.sheet import limits_of

# What a room is worth to a hero at no health, and at full health.
APPEAL: dict[RoomKind, tuple[float, float]] = {
    "fight": (-3, 3),
    "elite": (-16, 7),
    "event": (2, 2),
    "clerk": (1, 0),
    "camp": (8, 4),
    "treasure": (2, 2),
    "shrine": (7, 2),
    "hoard": (-1, -1),
}
FORESIGHT = 0.6  # What a room counts for, against the one before it.
# As shares of the hero's strength: full health, a room's gold, a thing found, a level, a relic.
HEALTH, PURSE, THING, LEVEL, RELIC = 0.3, 0.02, 0.025, 0.1, 0.08


def best_door(route: Route, hero: Hero, doors: Sequence[Room]) -> Room:
    """The one that begins the most appealing path to the region's end."""
    depth, health = doors[0].depth, hero.health / limits_of(hero)[0]

    def appeal(kind: RoomKind) -> float:
        hurt, fit = APPEAL.get(kind, (0, 0))
        spending = min(6, hero.gold / (4 * depth)) if kind == "clerk" else 0
        return hurt + (fit - hurt) * health + spending

    onward = [0.0] * len(route.row(depth).entries)
    for row in reversed(route.rows(depth)[(depth - 1) % REGION_ROOMS + 1 :]):
        values = [appeal(kind) + onward[lane] for lane, kind in enumerate(row.kinds)]
        onward = [FORESIGHT * max(values[lane] for lane in lanes) for lanes in row.entries]
    return max(doors, key=lambda door: appeal(door.kind) + onward[door.door])


def gains(
    route: Route, depth: int, hero: Hero, choices: Sequence[Choice], worth: Callable[[Hero], float]
) -> list[float]:
    """What each choice adds to a hero, as a share. It is tried with other dice than the run's."""
    pacing = route.catalog.pacing
    purse = max(1, pacing.room_gold) * grown(pacing.gold_growth, depth)

    def value(choice: Choice | None, *, failed: bool = False) -> float:
        visitor = Visitor(hero, depth, route.catalog, QuickDice(depth))
        if choice:
            room_events.resolve(visitor, choice, failed=failed)
        after = visitor.hero
        return (
            log(max(1, worth(after)))
            + HEALTH * sqrt(after.health / limits_of(after)[0])
            + PURSE * after.gold / purse
            + THING * (len(visitor.floor) + len(after.items) + 3 * len(after.upgrades))
            + LEVEL * sqrt(after.experience / 250)
            + RELIC * sum(-1 if relic.found == "curse" else 1 for relic in after.relics)
        )

    unchanged = value(None)

    def expected(choice: Choice) -> float:
        risk = 1 - choice.chance / room_events.SURE
        # One who pays now for something later trusts the story to repay it.
        hope = RELIC * (choice.sequel_id is not None and value(choice) < unchanged)
        return (1 - risk) * (value(choice) + hope) + (risk and risk * value(choice, failed=True))

    return [expected(choice) - unchanged for choice in choices]
