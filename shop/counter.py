"""A hero at a clerk's counter, and the trades that are made there."""

from collections import Counter
from collections.abc import Callable

import msgspec
from django.http import Http404

from dragons.heroes.models import Player
from dragons.heroes.store import Held
from dragons.rules import gear, prices, trade
from dragons.rules.content import Item
from dragons.rules.refusal import Refused
from world import deeds, runs
from world.models import Stall


class Visit:
    """The stall as the hero finds it on arriving now. Nothing is stored until `save`."""

    def __init__(self, held: Held, clerk_id: int) -> None:
        stalls = Stall.objects.filter(run=held.row.pk, clerk=clerk_id)
        if (stall := stalls.select_related("run", "room").first()) is None:
            raise Http404("The hero has not met that clerk.")
        self.held, self.stall, self.clerk = held, stall, held.catalog.clerks[clerk_id]
        remembered = msgspec.json.decode(stall.memory, type=prices.Memory)
        self.memory = prices.on_arrival(remembered, held.hero, stall.run.depth)

    @property
    def opinion(self) -> prices.Opinion:
        return prices.opinion(self.memory, self.held.hero)

    def shelves(self) -> Counter[Item]:
        stall, sold = self.stall, Counter(self.stall.sold)
        stock = trade.stock(stall.run.seed, stall.room.depth, self.clerk, self.held.catalog)
        return Counter({item: max(0, count - sold[item.id]) for item, count in stock.items()})

    def notice(self) -> None:
        self.memory = prices.noticing(self.memory, self.held.hero)

    def save(self) -> None:
        self.stall.memory = msgspec.json.encode(self.memory).decode()
        self.stall.save(update_fields=["memory", "sold"])


def arrive(visit: Visit, thing: int, price: int) -> str:
    return ""


def buy(visit: Visit, thing: int, price: int, *, wear: bool = False) -> str:
    item = next((i for i, left in visit.shelves().items() if i.id == thing and left), None)
    if item is None:
        raise Refused(f"{visit.clerk.name} has no more of those.")
    bought = trade.buy(visit.held.hero, item, visit.opinion, price, wear=wear)
    visit.notice()
    visit.stall.sold.append(item.id)
    return deeds.adopt(visit.held, bought)


def buy_and_wear(visit: Visit, thing: int, price: int) -> str:
    return buy(visit, thing, price, wear=True)


def sell(visit: Visit, thing: int, price: int) -> str:
    hero = visit.held.hero
    visit.held.hero = trade.sell(hero, deeds.find(hero.items, thing), price)
    return ""


def repair(visit: Visit, thing: int, price: int) -> str:
    """One item, or with none named, everything that is worn."""
    hero = visit.held.hero
    things = [deeds.find(hero.items, thing)] if thing else hero.worn
    visit.held.hero = trade.repair(hero, things, visit.opinion, price)
    visit.notice()
    return ""


def wear(visit: Visit, thing: int, price: int) -> str:
    """Trying something on is free: the clerk only remembers it if something is bought in it."""
    hero = visit.held.hero
    return deeds.adopt(visit.held, gear.equip(hero, deeds.find(hero.items, thing)))


TRADES: dict[str, Callable[[Visit, int, int], str]] = {
    action.__name__: action for action in (arrive, buy, buy_and_wear, sell, repair, wear)
}


def do(
    player: Player, hero_id: int, clerk_id: int, name: str, thing: int = 0, price: int = 0
) -> str:
    with runs.acting(player, hero_id) as held:
        visit = Visit(held, clerk_id)
        note = TRADES[name](visit, thing, price)
        visit.save()
        return note
