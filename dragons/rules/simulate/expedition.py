"""A run through the dungeon, in memory, for a policy to play."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from dragons.rules.combat import engine
from dragons.rules.combat.fight import Fight, Fighter, Pick
from dragons.rules.combat.fighters import delver
from dragons.rules.content import Catalog, HeroClass, Item
from dragons.rules.dice import QuickDice
from dragons.rules.dungeon import between_fights, prices, rooms, trade
from dragons.rules.dungeon.aftermath import HERO_SEAT, Ending, aftermath
from dragons.rules.dungeon.loot import loot_in
from dragons.rules.heroes import gear
from dragons.rules.heroes.hero import Hero, Owned
from dragons.rules.heroes.sheet import new_hero
from dragons.rules.heroes.vitals import paid
from dragons.rules.simulate.playing import play_out

ATTEMPTS = 10  # At one room, after which a hero who can neither win nor die gives up.


@dataclass
class Stall:
    shelves: Counter[Item] = field(default_factory=Counter)
    memory: prices.Memory = field(default_factory=prices.Memory)


class Expedition(ABC):
    """The order of play. A policy is a subclass that makes the choices."""

    def __init__(self, hero_class: HeroClass, catalog: Catalog, seed: str) -> None:
        self.catalog, self.seed, self.dice = catalog, seed, QuickDice(seed)
        self.hero, _ = between_fights.set_out(new_hero(hero_class.name, hero_class), catalog)
        self.room = rooms.entrance(seed, catalog)
        self.stalls: dict[int, Stall] = {}
        self.fight_rounds: list[int] = []
        self.killer = ""
        self._settle()

    @abstractmethod
    def door(self, options: Sequence[rooms.Room]) -> rooms.Room: ...

    @abstractmethod
    def pick(self, fight: Fight, intents: Mapping[int, Pick]) -> Pick: ...

    @abstractmethod
    def tidy(self, floor: Iterable[Owned]) -> None:
        """Between fights: loot, level up, pray, shop and recover."""

    def walk_on(self) -> bool:
        """Play the next room, and say whether the run goes on."""
        self.room = self.door(rooms.rooms_at(self.seed, self.room.depth + 1, self.catalog))
        living = rooms.foes(self.room, self.catalog)
        for _ in range(ATTEMPTS):
            if living:
                ending, living = self._fight(living)
                if ending == "death":
                    return False
            if not living:
                self._settle()
                return True
            self.tidy(())
        return False

    def _fight(self, foes: tuple[Fighter, ...]) -> tuple[Ending, tuple[Fighter, ...]]:
        fight = play_out(
            engine.begin((delver(self.hero), *foes)),
            lambda now, intents, _: {HERO_SEAT: self.pick(now, intents)},
            self.dice,
        ).end
        after = aftermath(self.hero, fight, self.catalog.pacing)
        self.hero = after.hero
        self.fight_rounds.append(fight.round - 1)
        if after.ending == "death":
            self.killer = self.room.enemies[0].name
        return after.ending, tuple(fight.fighters[seat] for seat in fight.foes(HERO_SEAT))

    def _settle(self) -> None:
        loot = loot_in(self.seed, self.room, self.catalog)
        self.hero = paid(self.hero, loot.gold)
        for clerk in self.room.clerks:
            stall = self.stalls.setdefault(clerk.id, Stall())
            stall.shelves = trade.stock(self.seed, self.room.depth, clerk, self.catalog)
        self.tidy(loot.things)

    def visit(self, stall: Stall) -> prices.Opinion:
        stall.memory = prices.on_arrival(stall.memory, self.hero, self.room.depth)
        stall.memory = prices.noticing(stall.memory, self.hero)
        return prices.opinion(stall.memory, self.hero)

    def buy(self, stall: Stall, item: Item) -> None:
        view, wear = self.visit(stall), bool(gear.slots_for(self.hero, item))
        self.hero, _ = trade.buy(self.hero, item, view, prices.price(item.price, view), wear=wear)
        stall.shelves -= Counter([item])

    def adopt(self, change: tuple[Hero, gear.Dropped]) -> None:
        """Take a changed hero, leaving behind what they dropped."""
        self.hero = change[0]
