"""A clerk's shelves, and buying, selling and repairing at the counter."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce

from msgspec.structs import replace

from dragons.rules.combat.fighters import is_of_use
from dragons.rules.content import Catalog, Clerk, Item, Relic
from dragons.rules.dice import SeededDice, draw, draw_several
from dragons.rules.dungeon import prices
from dragons.rules.dungeon.loot import available
from dragons.rules.dungeon.prices import Opinion
from dragons.rules.dungeon.rooms import grown
from dragons.rules.heroes import comparison, gear, relics
from dragons.rules.heroes.hero import Hero, Owned
from dragons.rules.heroes.sheet import DRIVEN_BY
from dragons.rules.heroes.vitals import paid
from dragons.rules.refusal import Refused

PAIR = 2
RELICS_SOLD = 2


@lru_cache(maxsize=256)
def stock(seed: str, depth: int, clerk: Clerk, catalog: Catalog) -> Mapping[Item, int]:
    """What a clerk met at this depth has for sale, and how many of each."""
    dice, shelves = SeededDice(seed, f"stock:{depth}"), Counter[Item]()
    if potions := available(catalog, depth, "potion"):
        plainest = min(potions, key=lambda potion: (not potion.heals, potion.price))
        shelves.update(draw(dice, potions) if n % 2 else plainest for n in range(clerk.potions))
    if rations := available(catalog, depth, "ration"):
        shelves.update(draw(dice, rations) for _ in range(clerk.rations))
    # The shelf is shared out among the attributes, so that every class finds something.
    weapons, attributes = available(catalog, depth, "weapon"), dict.fromkeys(DRIVEN_BY.values())
    for place, attribute in enumerate(attributes):
        count = len(range(place, clerk.weapons, len(attributes)))
        newest = [weapon for weapon in weapons if DRIVEN_BY[weapon.kind] == attribute][: count + 1]
        shelves.update(
            {w: PAIR if w.grip == "either" else 1 for w in draw_several(dice, newest, count)}
        )
    shelves.update(draw_several(dice, available(catalog, depth, "clothes"), clerk.clothes))
    shelves.update(draw_several(dice, available(catalog, depth, "scroll"), clerk.scrolls))
    return shelves


def relics_on_sale(seed: str, depth: int, hero: Hero, catalog: Catalog) -> dict[Relic, int]:
    """Those of a clerk met at this depth, with their base prices. None replaces one that sells."""
    pool, pacing = relics.pool(replace(hero, relics=()), catalog, "elite"), catalog.pacing
    shown = draw_several(SeededDice(seed, f"relics on sale:{depth}"), pool, RELICS_SOLD)
    base = round(pacing.relic_price * grown(pacing.gold_growth, depth))
    return {r: base for r in shown if not relics.has(hero, r) and r not in hero.offer}


def _agree(amount: int, quoted: int) -> None:
    if amount != quoted:
        raise Refused(f"The price has changed: it is now {amount:,} gold.")


def _charge(hero: Hero, amount: int, quoted: int) -> Hero:
    _agree(amount, quoted)
    if amount > hero.gold:
        raise Refused(f"That costs {amount:,} gold, and {hero.name} has {hero.gold:,}.")
    return replace(hero, gold=hero.gold - amount)


def buy(
    hero: Hero, item: Item, view: Opinion, quoted: int, *, wear: bool = False
) -> tuple[Hero, gear.Dropped]:
    """Pay the price that the player saw, and pack the item or put it on."""
    hero, thing = _charge(hero, prices.price(item.price, view), quoted), gear.brand_new(item)
    return gear.put_on(hero, thing) if wear else (gear.pick_up(hero, thing), ())


def buy_relic(hero: Hero, relic: Relic, base: int, view: Opinion, quoted: int) -> Hero:
    return relics.gain(_charge(hero, prices.price(base, view), quoted), relic)


def sell(hero: Hero, things: Sequence[Owned], quoted: int) -> Hero:
    _agree(sum(map(prices.sale_price, things)), quoted)
    return paid(reduce(gear.without, things, hero), quoted)


def junk(hero: Hero) -> list[Owned]:
    """In the backpack: gear that is plainly worse, known scrolls, and potions of no use."""
    now = comparison.totals(hero)
    return [
        owned
        for owned in hero.backpack
        if owned.item.teaches in hero.known
        or (owned.item.type == "potion" and not is_of_use(owned.item, hero.moves))
        or comparison.is_worse(hero, now, owned)
    ]


def buy_back(hero: Hero, thing: Owned, gold: int) -> Hero:
    """Into an empty slot if it has one, so that a full backpack cannot keep it from the hero."""
    hero = _charge(hero, gold, gold)
    for slot in gear.slots_for(hero, thing.item)[:1]:
        if not gear.displaced(hero, thing.item, slot):
            return gear.put_on(hero, thing)[0]
    return gear.pick_up(hero, thing)


def repair_bill(things: Sequence[Owned], view: Opinion) -> int:
    return sum(prices.repair_price(owned, view) for owned in things)


def repair(hero: Hero, things: Sequence[Owned], view: Opinion, quoted: int) -> Hero:
    if not any(map(gear.is_damaged, things)):
        raise Refused("That needs no repair.")
    return gear.mended(_charge(hero, repair_bill(things, view), quoted), things)
