"""The backpack and the seven slots. What a change pushes out and cannot be carried is returned."""

from collections.abc import Iterable

from msgspec.structs import replace

from dragons.rules.content import Item, Slot, is_armor
from dragons.rules.heroes.hero import Hero, Owned
from dragons.rules.heroes.sheet import sheet_for
from dragons.rules.heroes.vitals import restored
from dragons.rules.refusal import Refused

BASE_CAPACITY = 30
CAPACITY_PER_STRENGTH = 2
SLOT_OF: dict[str, Slot] = {
    "weapon": "main_hand",
    "shield": "off_hand",
    "helmet": "helmet",
    "chest": "chest",
    "gloves": "gloves",
    "boots": "boots",
    "clothes": "clothes",
}

Dropped = tuple[Owned, ...]


def brand_new(item: Item) -> Owned:
    return Owned(item, item.durability)


def capacity(hero: Hero) -> int:
    own = BASE_CAPACITY + CAPACITY_PER_STRENGTH * int(sheet_for(hero)["strength"].total)
    return max(1, own + sum(relic.capacity for relic in hero.relics))


def style(hero: Hero) -> float:
    """Of the clothes worn, with what relics add or take away."""
    total = sum(owned.item.style for owned in hero.worn) + sum(r.style for r in hero.relics)
    return round(min(1, max(0, total)), 2)


def weight(hero: Hero) -> float:
    """Of the backpack. What is worn weighs nothing."""
    return round(sum(owned.item.weight for owned in hero.backpack), 2)


def worn_in(hero: Hero, slot: Slot) -> Owned | None:
    return next((owned for owned in hero.items if owned.slot == slot), None)


def without(hero: Hero, owned: Owned) -> Hero:
    """The hero with one copy fewer. Health and mana only ever fall to their new limits."""
    if owned not in hero.items:
        raise Refused(f"{hero.name} no longer has that {owned.item.name}.")
    index = hero.items.index(owned)
    lighter = replace(hero, items=hero.items[:index] + hero.items[index + 1 :])
    return restored(lighter) if owned.slot else lighter


def stow(hero: Hero, things: Iterable[Owned]) -> tuple[Hero, Dropped]:
    """Put into the backpack whatever fits."""
    limit, left = capacity(hero), []
    for thing in (replace(thing, slot=None) for thing in things):
        heavier = replace(hero, items=(*hero.items, thing))
        if weight(heavier) <= limit:
            hero = heavier
        else:
            left.append(thing)
    return hero, tuple(left)


def pick_up(hero: Hero, thing: Owned) -> Hero:
    hero, left = stow(hero, [thing])
    if left:
        raise Refused(f"There is no room in the backpack for the {thing.item.name}.")
    return hero


def _has_grip(owned: Owned | None, grip: str) -> bool:
    return owned is not None and owned.item.type == "weapon" and owned.item.grip == grip


def slots_for(hero: Hero, item: Item) -> tuple[Slot, ...]:
    """Where an item could go now, the likeliest first. Only light weapons come in pairs."""
    if _has_grip(Owned(item), "either") and _has_grip(worn_in(hero, "main_hand"), "either"):
        paired = _has_grip(worn_in(hero, "off_hand"), "either")
        return ("main_hand", "off_hand") if paired else ("off_hand", "main_hand")
    return (SLOT_OF[item.type],) if item.type in SLOT_OF else ()


def displaced(hero: Hero, item: Item, slot: Slot) -> Dropped:
    """What must come off for an item to go into a slot."""
    main, off, coming = worn_in(hero, "main_hand"), worn_in(hero, "off_hand"), Owned(item)
    leaving = [worn_in(hero, slot)]
    unpaired = _has_grip(off, "either") and not _has_grip(coming, "either")
    if slot == "main_hand" and (_has_grip(coming, "both") or unpaired):
        leaving.append(off)
    if slot == "off_hand" and _has_grip(main, "both"):
        leaving.append(main)
    return tuple(owned for owned in leaving if owned)


def dressed_in(hero: Hero, thing: Owned, slot: Slot) -> Hero:
    """The hero wearing something, less whatever it displaces."""
    leaving = displaced(hero, thing.item, slot)
    kept = (owned for owned in hero.items if owned not in leaving)
    return replace(hero, items=(*kept, replace(thing, slot=slot)))


def put_on(hero: Hero, thing: Owned, slot: str = "") -> tuple[Hero, Dropped]:
    """Wear something that the hero does not carry: from the floor, or just bought."""
    for fitting in slots_for(hero, thing.item):
        if slot in ("", fitting):
            dressed = restored(dressed_in(hero, thing, fitting))
            return stow(dressed, displaced(hero, thing.item, fitting))
    raise Refused(f"The {thing.item.name} cannot be worn there.")


def gather(hero: Hero, things: Iterable[Owned]) -> tuple[Hero, Dropped]:
    """Pack what fits, and wear at once any armor whose slot is empty."""
    loose = []
    for thing in things:
        if is_armor(thing.item) and not displaced(hero, thing.item, SLOT_OF[thing.item.type]):
            hero, _ = put_on(hero, thing)
        else:
            loose.append(thing)
    return stow(hero, loose)


def equip(hero: Hero, owned: Owned, slot: str = "") -> tuple[Hero, Dropped]:
    if owned.slot:
        raise Refused(f"{hero.name} is already wearing the {owned.item.name}.")
    return put_on(without(hero, owned), owned, slot)


def take_off(hero: Hero, owned: Owned) -> tuple[Hero, Dropped]:
    if not owned.slot:
        raise Refused(f"{hero.name} is not wearing the {owned.item.name}.")
    return stow(without(hero, owned), [owned])


def drop(hero: Hero, owned: Owned) -> tuple[Hero, Dropped]:
    return without(hero, owned), (replace(owned, slot=None),)


def mended(hero: Hero, things: Iterable[Owned]) -> Hero:
    """The hero with these things as good as new."""
    items = list(hero.items)
    for owned in things:
        items[items.index(owned)] = replace(owned, durability=owned.item.durability)
    return replace(hero, items=tuple(items))


def all_mended(hero: Hero) -> Hero:
    return mended(hero, filter(is_damaged, hero.items))


def state(owned: Owned) -> tuple[int, int]:
    """Durability left, and when new. What never wears counts as whole."""
    full = owned.item.durability
    return (min(owned.durability, full), full) if full and owned.durability else (1, 1)


def is_damaged(owned: Owned) -> bool:
    left, full = state(owned)
    return left < full
