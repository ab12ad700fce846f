"""A hero at a clerk's counter, and the trades that are made there."""

from collections import Counter
from collections.abc import Callable

import msgspec
from django.http import Http404
from msgspec.structs import replace

from dragons.heroes import actions, store
from dragons.heroes.models import Player
from dragons.heroes.store import LoadedHero
from dragons.rules.content import Item, Relic
from dragons.rules.dungeon import prices, trade
from dragons.rules.dungeon.prices import Sale
from dragons.rules.heroes import gear
from dragons.rules.heroes.hero import Owned
from dragons.rules.refusal import Refused
from dragons.web import rows
from world import runs
from world.place import route_of

SALES_KEPT = 40


class Visit:
    """The stall as the hero finds it on arriving now. Nothing is stored until `save`."""

    def __init__(self, loaded: LoadedHero, clerk_id: int) -> None:
        stalls = {stall.clerk_id: stall for stall in runs.stalls_of(loaded.row.pk)}
        if not (stall := stalls.get(clerk_id)):
            raise Http404("The hero has not met that clerk.")
        self.run = runs.run_of(loaded.row.pk) or stall.run
        self.loaded, self.stall, self.clerk = loaded, stall, loaded.catalog.clerks[clerk_id]
        self.route = route_of(self.run, loaded.catalog)
        remembered = msgspec.json.decode(stall.memory, type=prices.Memory)
        self.memory = prices.on_arrival(remembered, loaded.hero, self.run.depth)

    @property
    def opinion(self) -> prices.Opinion:
        return prices.opinion(self.memory, self.loaded.hero)

    def shelves(self) -> Counter[Item]:
        stall, sold = self.stall, Counter(self.stall.sold)
        stock = trade.stock(self.run.seed, stall.room.depth, self.clerk, self.route.catalog)
        return Counter({item: max(0, count - sold[item.id]) for item, count in stock.items()})

    def relics(self) -> dict[Relic, int]:
        route, depth = self.route, self.stall.room.depth
        return trade.relics_on_sale(route.seed, depth, self.loaded.hero, route.catalog)

    def bought(self) -> list[tuple[Sale, Owned]]:
        """What the hero has sold on this visit, the latest first."""
        items, sales = self.loaded.catalog.items, reversed(self.memory.bought)
        return [(s, store.owned(items[s.item], s.durability, 0)) for s in sales if s.item in items]

    def notice(self) -> None:
        self.memory = prices.noticing(self.memory, self.loaded.hero)

    def save(self) -> None:
        self.stall.memory = msgspec.json.encode(self.memory).decode()
        rows.save([self.stall], ("memory", "sold"))


def arrive(visit: Visit, thing: int, price: int) -> str:
    """Nothing is traded, but the visit is stored."""
    return ""


def buy(visit: Visit, thing: int, price: int, *, wear: bool = False) -> str:
    item = next((i for i, left in visit.shelves().items() if i.id == thing and left), None)
    if item is None:
        raise Refused(f"{visit.clerk.name} has no more of those.")
    bought = trade.buy(visit.loaded.hero, item, visit.opinion, price, wear=wear)
    visit.notice()
    visit.stall.sold.append(item.id)
    return actions.adopt(visit.loaded, bought)


def buy_and_wear(visit: Visit, thing: int, price: int) -> str:
    return buy(visit, thing, price, wear=True)


def buy_relic(visit: Visit, thing: int, price: int) -> str:
    for relic, base in visit.relics().items():
        if relic.id == thing:
            hero = visit.loaded.hero
            visit.notice()
            visit.loaded.hero = trade.buy_relic(hero, relic, base, visit.opinion, price)
            return ""
    raise Refused(f"{visit.clerk.name} does not have that relic.")


def _sell(visit: Visit, things: list[Owned], price: int) -> None:
    visit.loaded.hero = trade.sell(visit.loaded.hero, things, price)
    sales = (Sale(owned.item.id, owned.durability, prices.sale_price(owned)) for owned in things)
    visit.memory = replace(visit.memory, bought=(*visit.memory.bought, *sales)[-SALES_KEPT:])


def sell(visit: Visit, thing: int, price: int) -> str:
    _sell(visit, [actions.find(visit.loaded.hero.items, thing)], price)
    return ""


def sell_junk(visit: Visit, thing: int, price: int) -> str:
    if not (junk := trade.junk(visit.loaded.hero)):
        raise Refused("There is no junk in the backpack.")
    _sell(visit, junk, price)
    return ""


def buy_back(visit: Visit, thing: int, price: int) -> str:
    """The latest sale of this item at this price."""
    sales = list(visit.memory.bought)
    for sale, owned in visit.bought():
        if (sale.item, sale.gold) == (thing, price):
            visit.loaded.hero = trade.buy_back(visit.loaded.hero, owned, price)
            sales.remove(sale)
            visit.memory = replace(visit.memory, bought=tuple(sales))
            return ""
    raise Refused(f"{visit.clerk.name} no longer has that.")


def repair(visit: Visit, thing: int, price: int) -> str:
    """One item, or with none named, everything that is worn."""
    hero = visit.loaded.hero
    things = [actions.find(hero.items, thing)] if thing else hero.worn
    visit.loaded.hero = trade.repair(hero, things, visit.opinion, price)
    visit.notice()
    return ""


def wear(visit: Visit, thing: int, price: int) -> str:
    """Trying something on is free: the clerk only remembers it if something is bought in it."""
    hero = visit.loaded.hero
    return actions.adopt(visit.loaded, gear.equip(hero, actions.find(hero.items, thing)))


TRADES: dict[str, Callable[[Visit, int, int], str]] = {
    action.__name__: action
    for action in (arrive, buy, buy_and_wear, buy_relic, sell, sell_junk, buy_back, repair, wear)
}


def do(
    player: Player, hero_id: int, clerk_id: int, name: str, thing: int = 0, price: int = 0
) -> str:
    with store.acting(player, hero_id) as loaded:
        visit = Visit(loaded, clerk_id)
        note = TRADES[name](visit, thing, price)
        visit.save()
        return note
