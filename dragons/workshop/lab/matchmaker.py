"""Heroes as careful runs make them, set against a monster or sent down the dungeon."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import ceil

from msgspec.structs import replace

from dragons.rules.combat import fighters
from dragons.rules.content import (
    LAIR_ROOMS,
    Catalog,
    HeroClass,
    Monster,
    offered,
)
from dragons.rules.dungeon import rooms, terms
from dragons.rules.dungeon.route import Route
from dragons.rules.heroes.hero import Hero
from dragons.rules.heroes.sheet import new_hero
from dragons.rules.heroes.vitals import rested
from dragons.rules.simulate import delves, rehearsals
from dragons.workshop.lab import trials
from dragons.workshop.lab.measuring import Bench, Trial

DEEPEST = 100
MOST_CLASSES = 6
ROOMS_PER_LEVEL = 4  # More than a careful hero needs.
WOUNDED = 30  # Percent of health and mana, at which a potion is wanted.
UNPLACED_DEPTH = 5  # Where a monster that is in no region yet is met.


@dataclass(frozen=True)
class Matchup:
    key: tuple[object, ...]  # The same for today's catalog and the edited one.
    label: str
    trial: Trial


class Careers:
    """For each class, the level and gear that one careful run had at each depth."""

    def __init__(self, catalog: Catalog, bench: Bench) -> None:
        self.catalog, self.bench = catalog, bench
        self.classes = offered(catalog.classes)[:MOST_CLASSES]
        self.heroes: dict[int, list[Hero]] = {}

    def down_to(self, depth: int, hero_class: HeroClass, catalog: Catalog) -> list[Hero]:
        """A class that is not in play today grows up under the catalog that has it."""
        depth = min(depth, DEEPEST)
        if hero_class.id not in (each.id for each in self.classes):
            return self.bench.each(partial(trials.career, catalog, depth), [hero_class])[0]
        if len(self.heroes.get(hero_class.id, ())) < depth:
            careers = self.bench.each(partial(trials.career, self.catalog, depth), self.classes)
            self.heroes = {career[0].hero_class.id: career for career in careers}
        return self.heroes[hero_class.id][:depth]


class Matchmaker:
    """Makes matchups under one catalog. Its heroes grew up under today's, whichever it is."""

    def __init__(self, catalog: Catalog, careers: Careers, typed: Catalog | None = None) -> None:
        self.catalog, self.careers = catalog, careers
        self.typed = typed or catalog  # With the edit, by which the matchups of both are chosen.
        self.classes = offered(catalog.classes)[:MOST_CLASSES]
        self.arena = offered(catalog.kits)[:MOST_CLASSES]
        self.route = Route("", terms.new_journey(catalog), catalog)

    def _brought_over(self, hero: Hero) -> Hero:
        catalog = self.catalog
        return replace(
            hero,
            hero_class=catalog.classes[hero.hero_class.id],
            items=tuple(replace(o, item=catalog.items[o.item.id]) for o in hero.worn),
            perks=tuple(catalog.perks[perk.id] for perk in hero.perks),
            spells=tuple(catalog.moves[spell.id] for spell in hero.spells),
            relics=tuple(catalog.relics[relic.id] for relic in hero.relics),
            upgrades=tuple((move, catalog.upgrades[each.id]) for move, each in hero.upgrades),
        )

    def hero_at(self, depth: int, hero_class: HeroClass) -> Hero:
        return self._brought_over(self.careers.down_to(depth, hero_class, self.catalog)[-1])

    def hero_of(self, level: int, hero_class: HeroClass) -> Hero:
        if (novice := new_hero(hero_class.name, hero_class)).level >= level:
            return novice
        career = self.careers.down_to(level * ROOMS_PER_LEVEL, hero_class, self.catalog)
        return self._brought_over(next((h for h in career if h.level >= level), career[-1]))

    def depth_of(self, monster: Monster) -> int:
        """The depth at which a monster can first be met: the middle of a region, or its end."""
        route, length = self.route, self.catalog.region_rooms
        for region in offered(self.catalog.regions):
            if region.dragon.id == monster.id:
                return rehearsals.start_of(region, route) - 1 + length
            if monster.id in (each.id for each in region.monsters):
                return rehearsals.start_of(region, route) - 1 + length // 2
        for adventure in self.catalog.adventures.values():
            if adventure.lair.dragon.id == monster.id:
                return adventure.regions * adventure.region_rooms + LAIR_ROOMS
            for room in adventure.rooms.values():
                if room.monster and room.monster.id == monster.id:
                    return room.depth
        return UNPLACED_DEPTH

    def in_dungeon(self, hero: Hero, monster: Monster, depth: int, key: object = None) -> Matchup:
        foes = rooms.foes(rooms.Room(depth, 0, "fight", (monster,)), self.catalog)
        trial = partial(trials.encounter, (fighters.delver(hero), *foes))
        label = f"{_titled(hero)} against {monster.name}, at depth {depth}"
        return Matchup((hero.hero_class.id, key or monster.id), label, trial)

    def against(self, monster: Monster, hero_class: HeroClass) -> Matchup:
        if monster.role != "dragon":
            depth = self.depth_of(monster)
            return self.in_dungeon(rested(self.hero_at(depth, hero_class)), monster, depth)
        hero = self.hero_of(monster.min_level, hero_class)
        sides = (fighters.hero_fighter(hero), fighters.duelling_dragon(monster))
        trial = partial(trials.duel, sides, "random")
        label = f"{_titled(hero)} against {monster.name}, both picking at random"
        return Matchup((hero_class.id, monster.id), label, trial)

    def equipped(
        self, depth: int, outfit: Callable[[Hero], Hero], wounded: bool = False
    ) -> Iterator[Matchup]:
        """Each class with something more, against the dragon that ends the region at a depth."""
        length = self.catalog.region_rooms
        depth = min(DEEPEST, ceil(max(1, depth) / length) * length)
        dragon = rooms.region_at(depth, self.catalog).dragon
        for hero_class in self.classes:
            hero = rested(outfit(self.hero_at(depth, hero_class)), WOUNDED if wounded else 100)
            matchup = self.in_dungeon(hero, dragon, depth, "gear")
            note = f", starting with {WOUNDED}% health and mana" * wounded
            yield Matchup(matchup.key, matchup.label + note, matchup.trial)

    def dungeon(
        self, catalog: Catalog | None = None, note: str = "", difficulty: int = 0, twist: int = 0
    ) -> Iterator[Matchup]:
        for each in self.classes:
            plan = delves.Plan(each, difficulty=difficulty, twist=twist)
            trial = partial(trials.run, plan, catalog or self.catalog)
            yield Matchup((each.id,), f"{each.name}, careful dungeon runs{note}", trial)


def _titled(hero: Hero) -> str:
    return f"A level {hero.level} {hero.hero_class.name}"
