"""A room of the dungeon, and who is in it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from dragons.rules.combat.fight import Fighter
from dragons.rules.combat.fighters import monster_fighter
from dragons.rules.content import Catalog, Clerk, Monster, Region, Trait, offered
from dragons.rules.dice import Dice, SeededDice, draw
from dragons.rules.dungeon.journey import Growth
from dragons.rules.refusal import Refused

RoomKind = Literal[
    "entrance", "fight", "elite", "event", "clerk", "camp", "treasure", "shrine", "dragon", "hoard",
    "master",
]  # fmt: skip

LARGEST_PACK = 3
PLAIN = Trait(name="Dread")  # For a catalog that has no traits.


class Room(Struct, frozen=True):
    depth: int
    door: int
    kind: RoomKind
    enemies: tuple[Monster, ...] = ()
    clerks: tuple[Clerk, ...] = ()


def stage_of(depth: int, catalog: Catalog) -> int:
    """How many regions lie above."""
    return (depth - 1) // catalog.region_rooms


def region_at(depth: int, catalog: Catalog) -> Region:
    """By the catalog's order, which holds wherever a run has not chosen its region."""
    regions = offered(catalog.regions)
    if not regions:
        raise Refused("The dungeon is closed: the catalog has no regions.")
    return regions[stage_of(depth, catalog) % len(regions)]


def region_start(depth: int, catalog: Catalog) -> int:
    return stage_of(depth, catalog) * catalog.region_rooms + 1


def grown(percent: float, depth: int) -> float:
    """The factor of something that gains this percentage with each room down."""
    return 1 + percent / 100 * (depth - 1)


def entrance(seed: str, catalog: Catalog) -> Room:
    return Room(1, 0, "entrance", clerks=_clerks(SeededDice(seed, "entrance"), catalog))


def furnished(
    room: Room, region: Region, beside: Sequence[Room], dice: Dice, catalog: Catalog
) -> Room:
    """A room with its enemies or its clerk. No room `beside` it has the same leader."""
    monsters, worth = region.monsters or (region.dragon,), catalog.pacing.pack_worth
    led = [other.enemies[0] for other in beside if other.enemies]
    leader = draw(dice, [monster for monster in monsters if monster not in led] or monsters)
    enemies: tuple[Monster, ...] = ()
    if room.kind == "fight":
        enemies = _pack(dice, leader, monsters, worth)
    elif room.kind == "elite":
        enemies = _pack(dice, leader, monsters, worth - leader.base_exp // 2)
    elif room.kind in ("dragon", "master"):
        enemies = (region.dragon,)
    elif room.kind == "hoard":
        enemies = (region.dragon, leader)
    clerks = _clerks(dice, catalog) if room.kind == "clerk" else ()
    return replace(room, enemies=enemies, clerks=clerks)


def _pack(
    dice: Dice, leader: Monster, monsters: Sequence[Monster], worth: int
) -> tuple[Monster, ...]:
    pack = [leader]
    while len(pack) < LARGEST_PACK:
        spare = worth - sum(monster.base_exp for monster in pack)
        if not (fitting := [monster for monster in monsters if monster.base_exp <= spare]):
            break
        # Monsters that differ, so that it matters which falls first.
        pack.append(draw(dice, [monster for monster in fitting if monster not in pack] or fitting))
    return tuple(pack)


def _clerks(dice: Dice, catalog: Catalog) -> tuple[Clerk, ...]:
    clerks = offered(catalog.clerks)
    return (draw(dice, clerks),) if clerks else ()


def _trait(room: Room, catalog: Catalog) -> Trait:
    """It follows from what is stored of the room, and so stays the same."""
    dice = SeededDice(" ".join(each.name for each in room.enemies), f"{room.depth}:{room.door}")
    return draw(dice, offered(catalog.traits) or [PLAIN])


def growth_at(depth: int, catalog: Catalog, inured: Growth | None = None) -> Growth:
    """A run that began under a gentler pacing grows on from what it had reached, `inured`."""
    pacing = catalog.pacing
    # Damage grows twice over, so that the dungeon outruns every hero in the end.
    by_region = grown(pacing.region_growth, stage_of(depth, catalog) + 1)
    toughness, might = (grown(n, depth) for n in (pacing.health_growth, pacing.might_growth))
    if inured:
        usual = growth_at(inured.depth, catalog)
        toughness *= min(1, inured.toughness / usual.toughness)
        might *= min(1, inured.might / usual.might)
    return Growth(depth, toughness, might * by_region)


def foes(room: Room, catalog: Catalog, inured: Growth | None = None) -> tuple[Fighter, ...]:
    """The room's enemies, grown to its depth. The first in an elite's room is the elite."""
    pacing, depth = catalog.pacing, room.depth
    growth = growth_at(depth, catalog, inured)
    fighters: list[Fighter] = []
    for place, monster in enumerate(room.enemies):
        elite = room.kind == "elite" and place == 0
        bulk = pacing.elite_health / 100 if elite else 1
        damage = pacing.elite_might / 100 if elite else 1
        trait = _trait(room, catalog) if elite else PLAIN
        fighter = monster_fighter(
            replace(monster, effects=tuple(dict.fromkeys(monster.effects + trait.effects))),
            toughness=growth.toughness * bulk,
            might=growth.might * damage,
        )
        name = f"{trait.name} {monster.name}" if elite else monster.name
        twins = room.enemies[room.kind == "elite" : place].count(monster)
        fighters.append(
            replace(
                fighter,
                name=f"{name} {'I' * (twins + 1)}" if twins else name,
                title="Elite" if elite else "",
                experience=int(fighter.experience * grown(pacing.experience_growth, depth) * bulk),
            )
        )
    return tuple(fighters)
