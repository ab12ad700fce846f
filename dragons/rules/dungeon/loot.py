"""What a room holds once it is cleared. Enemies drop armor; weapons are only ever sold."""

from collections.abc import Sequence

from msgspec import Struct

from dragons.rules.content import REGION_ROOMS, Catalog, Item, is_armor, offered
from dragons.rules.dice import SeededDice, draw, draw_several, passes
from dragons.rules.dungeon.rooms import Room, RoomKind, grown
from dragons.rules.heroes.gear import brand_new
from dragons.rules.heroes.hero import Owned

# For each kind of room: its gold as a multiple of a fight's, pieces of fine armor, and curios.
RICHES: dict[RoomKind, tuple[int, int, int]] = {
    "fight": (1, 0, 0),
    "elite": (2, 1, 1),
    "treasure": (2, 0, 2),
    "dragon": (4, 2, 1),
    "hoard": (7, 3, 2),
}
NEWEST = 7  # How many of the latest pieces of armor can drop at a depth.


class Loot(Struct, frozen=True):
    gold: int = 0
    things: tuple[Owned, ...] = ()


def available(catalog: Catalog, depth: int, *types: str) -> list[Item]:
    """The items that are found this far down, the deepest first."""
    # No one needs a second copy of the scroll or the clothes that every hero sets out with.
    wanted = (i for i in offered(catalog.items) if not i.supplied or i.type in ("potion", "ration"))
    items = (item for item in wanted if item.min_depth <= depth)
    return sorted((i for i in items if not types or i.type in types), key=lambda i: -i.min_depth)


def _armor(catalog: Catalog, depth: int) -> Sequence[Item]:
    return list(filter(is_armor, available(catalog, depth)))[:NEWEST]


def loot_in(seed: str, room: Room, catalog: Catalog) -> Loot:
    if room.kind not in RICHES:
        return Loot()
    dice = SeededDice(seed, f"loot:{room.depth}:{room.door}")
    pacing, depth, (purses, fine, curios) = catalog.pacing, room.depth, RICHES[room.kind]
    usual = purses * pacing.room_gold * grown(pacing.gold_growth, depth)
    gold = round(usual * draw(dice, range(75, 126)) / 100)
    items = draw_several(dice, _armor(catalog, depth + REGION_ROOMS // 2), fine)
    items += draw_several(dice, available(catalog, depth, "potion", "scroll", "clothes"), curios)
    if room.kind == "fight" and passes(dice, pacing.armor_chance, "armor"):
        items += draw_several(dice, _armor(catalog, depth), 1)
    if room.kind != "fight" or passes(dice, pacing.supply_chance, "supply"):
        items += draw_several(dice, available(catalog, depth, "potion", "ration"), 1)
    return Loot(gold, tuple(map(brand_new, items)))
