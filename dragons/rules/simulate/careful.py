"""Careful play: wear the best, keep supplies, rest when hurt, and fight only when fit."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import get_args

from dragons.rules.ai.practice import hardest_hit
from dragons.rules.ai.teamplay import best_pick
from dragons.rules.combat.fight import Fight, Pick
from dragons.rules.content import Choice, Item, Upgrade, is_armor
from dragons.rules.dungeon import between_fights, prices, trade
from dragons.rules.dungeon.rooms import Room
from dragons.rules.heroes import gear, growth, relics, spellbook
from dragons.rules.heroes.hero import Attribute, Hero, Owned
from dragons.rules.moves import Move
from dragons.rules.refusal import Refused
from dragons.rules.simulate import careful_builds
from dragons.rules.simulate.careful_fights import careful_pick
from dragons.rules.simulate.careful_ways import Scout
from dragons.rules.simulate.careful_worth import gains, health_of, worth
from dragons.rules.simulate.expedition import Expedition, Stall

SUPPLIES = {"ration": 2, "potion": 3}
UPGRADE = 1.06
WORTH_BUYING = 0.05  # What a relic of another build must save in a bout.
PARTY_RELICS = 2
WORN_OUT = 12
MOST_FLIGHTS = 2  # From one room.
LATELY = 30  # The turns by which a move counts as a favourite.


class Careful(Expedition):
    valued: tuple[Hero | None, float] = None, 0

    @cached_property
    def scout(self) -> Scout:
        return Scout()

    @property
    def build(self) -> str:
        """The one to feed: that which is wanted, or else that which has begun to form."""
        return self.wanted or self.hero.build

    def door(self, options: Sequence[Room]) -> Room:
        return self.scout.best_door(self.route, self.hero, options)

    def answer(self, choices: Sequence[Choice]) -> Choice | None:
        added = gains(self.catalog, self.room.depth, self.hero, choices)
        return choices[added.index(max(added))] if max(added, default=0) > 0 else None

    def camp(self, ways: Sequence[tuple[Move, Upgrade]]) -> tuple[Move, Upgrade] | None:
        if not ways or (self._health() < 0.5 and not between_fights.rations(self.hero)):
            return None
        return careful_builds.best_upgrade(self.hero, ways, self._used(), self.build)

    def pick(self, fight: Fight, known: Mapping[int, Pick]) -> Pick:
        if self.party[1:]:
            return best_pick(fight, self.seat, known)
        can_recover = self.flights < MOST_FLIGHTS and bool(between_fights.rations(self.hero))
        return careful_pick(fight, known, can_recover=can_recover)

    def tidy(self, floor: Iterable[Owned]) -> None:
        self._grow()
        self.hero, _ = gear.stow(self.hero, floor)
        self._unpack()
        if self.room.kind == "shrine":
            self._pray()
        for stall in self.stalls.values():
            self._shop(stall)
        if self.hero.gold > self.catalog.pacing.relic_price:
            self._buy_relics()
        if self.room.kind == "camp":
            self._stay()
        self.hero = careful_builds.packed(self.hero, self._used())
        self._recover()

    def _used(self) -> Counter[int]:
        return Counter(move.id for _, move in self.turns[-LATELY:])

    def _worth(self) -> float:
        if self.valued[0] is not self.hero:
            self.valued = self.hero, worth(self.hero)
        return self.valued[1]

    def _health(self) -> float:
        return health_of(self.hero)

    def _grow(self) -> None:
        seed, catalog = self.seed, self.catalog
        for _ in range(self.hero.skill_points):
            spent = (growth.spend_point(self.hero, name) for name in get_args(Attribute))
            self.hero = max(spent, key=worth)
        while perks := growth.perks_on_offer(self.hero, seed, catalog):
            hero = self.hero
            picked = [(growth.pick_perk(hero, p.id, seed, catalog), p.build) for p in perks]
            self.hero = careful_builds.best_of(hero, picked, self.build)
        if offer := (hero := self.hero).offer:
            # A bout alone cannot judge a party's relic, so a share of the picks is kept for them.
            if sum(relic.found == "party" for relic in hero.relics) < PARTY_RELICS:
                offer = tuple(relic for relic in offer if relic.found == "party") or offer
            taken = [(relics.take(hero, relic.id), relic.build) for relic in offer]
            self.hero = careful_builds.best_of(hero, taken, self.build)

    def _unpack(self) -> None:
        """Read scrolls, wear what is better, and sell the rest to any clerk."""
        for owned in self.hero.backpack:
            item = owned.item
            if item.teaches and item.teaches not in self.hero.known:
                self.hero = between_fights.use(self.hero, owned)
            elif self._suits(owned):
                self.hero, _ = gear.equip(self.hero, owned)
        for owned in self.hero.backpack:
            spare = is_armor(owned.item) and gear.weight(self.hero) < 20
            if owned.item.type not in SUPPLIES and not spare and self.stalls:
                self.hero = trade.sell(self.hero, [owned], prices.sale_price(owned))

    def _suits(self, thing: Owned) -> bool:
        if thing.item.type == "clothes":
            outfit = gear.worn_in(self.hero, "clothes")
            return not outfit or thing.item.style > outfit.item.style
        slots = gear.slots_for(self.hero, thing.item)[:1]
        return any(worth(gear.dressed_in(self.hero, thing, s)) > self._worth() for s in slots)

    def _pray(self) -> None:
        order = ("healing",) if self._health() < 0.65 else ("offering", "mending")
        for blessing in order:
            with suppress(Refused):
                self.hero = between_fights.bless(self.hero, blessing, self.catalog.pacing)
                return

    def _shop(self, stall: Stall) -> None:
        """Go back to any clerk for supplies and repairs, and browse at a new counter."""
        for item in list(stall.shelves.elements()):
            with suppress(Refused):
                if item.price <= self.hero.gold and self._wants(item):
                    self.buy(stall, item)
                    if item.teaches:
                        self.hero = between_fights.use(self.hero, self.hero.backpack[-1])
        for owned in self.hero.worn:
            if owned.item.type == "weapon" and 0 < owned.durability < WORN_OUT:
                with suppress(Refused):
                    view = self.visit(stall)
                    self.hero = trade.repair(
                        self.hero, [owned], view, prices.repair_price(owned, view)
                    )

    def _buy_relics(self) -> None:
        """With what is left after weapons and supplies: first for the build, then the strongest."""
        seed, build, wares = self.route.seed, self.build, []
        for stall in self.stalls.values():
            shelf = trade.relics_on_sale(seed, stall.depth, self.hero, self.catalog)
            for relic, base in shelf.items():
                suits, gain = relic.build == build, careful_builds.relic_gain(self.hero, relic)
                wares += [(suits, gain, relic, base, stall)] * (suits or gain > WORTH_BUYING)
        for _, _, relic, base, stall in sorted(wares, key=lambda ware: ware[:2], reverse=True):
            if base < self.hero.gold and not relics.has(self.hero, relic):
                view = self.visit(stall)
                price = prices.price(base, view)
                with suppress(Refused):
                    self.hero = trade.buy_relic(self.hero, relic, base, view, price)

    def _stay(self) -> None:
        """Rations beyond the last one buy another night."""
        pacing = self.catalog.pacing
        while len(between_fights.rations(self.hero)) > pacing.night_rations and (
            way := self.camp(spellbook.upgrades_on_offer(self.hero, self.catalog))
        ):
            fed = between_fights.stay(self.hero, pacing)
            self.hero = spellbook.with_upgrade(fed, *way)

    def _wants(self, item: Item) -> bool:
        hero = self.hero
        if item.type in SUPPLIES:
            held = sum(o.item.type == item.type and not o.item.restores for o in hero.backpack)
            return held < SUPPLIES[item.type] and not item.restores
        if not self.room.clerks:
            return False
        if item.teaches:
            useful = item.teaches.stance == "heal" or item.teaches.interrupts
            return useful and item.teaches not in hero.known
        if item.type != "weapon":
            return False
        thing = gear.brand_new(item)
        armed = gear.dressed_in(hero, thing, gear.slots_for(hero, item)[0])
        return worth(armed) > UPGRADE * self._worth()

    def _recover(self) -> None:
        boss_next = {"dragon", "master"} & {*self.route.row(self.room.depth + 1).kinds}
        enough = 0.8 if boss_next else 0.5
        for spell in filter(between_fights.is_castable, reversed(self.hero.moves)):
            with suppress(Refused):
                while self._health() < max(enough, 0.7):
                    self.hero = between_fights.cast(self.hero, spell)
        while self._health() < enough and between_fights.rations(self.hero):
            self.hero = between_fights.rest(self.hero, self.catalog.pacing)


class Greedy(Careful):
    """As careful between fights, but in one it always deals the most damage."""

    def pick(self, fight: Fight, known: Mapping[int, Pick]) -> Pick:
        return hardest_hit(fight, self.seat)
