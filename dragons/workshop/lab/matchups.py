"""Who should fight whom, to show what a row of the catalog does."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from dragons.rules import raids
from dragons.rules.ai import worth
from dragons.rules.combat import fighters
from dragons.rules.content import (
    LAIR_ROOMS,
    Adventure,
    Catalog,
    FixedRoom,
    HeroClass,
    Item,
    Loadout,
    Monster,
    Needs,
    Perk,
    Relic,
    offered,
)
from dragons.rules.dungeon import rooms
from dragons.rules.effects import Effect, Status, statuses_under
from dragons.rules.heroes import gear, relics
from dragons.rules.heroes.hero import MOST_CARRIED, Hero
from dragons.rules.heroes.loadouts import carrying, default, mended
from dragons.rules.heroes.sheet import new_hero
from dragons.rules.heroes.vitals import rested
from dragons.rules.moves import Move
from dragons.rules.simulate import delves
from dragons.rules.simulate.duels import bearer
from dragons.workshop.lab import trials
from dragons.workshop.lab.measuring import Bench, Trial

DEEPEST = 100
MOST_CLASSES = 6
ROOMS_PER_LEVEL = 5  # More than a careful hero needs.
WOUNDED = 30  # Percent of health and mana, at which a potion is wanted.
HOMELESS_DEPTH = 5  # Where a monster that is in no region yet is met.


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


class Stage:
    """Matchups under one catalog. Its heroes grew up under today's, whichever it is."""

    def __init__(self, catalog: Catalog, careers: Careers) -> None:
        self.catalog, self.careers = catalog, careers
        self.classes = offered(catalog.classes)[:MOST_CLASSES]
        self.arena = offered(catalog.kits)[:MOST_CLASSES]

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

    def home_of(self, monster: Monster) -> int:
        """The depth at which a monster is first met: the middle of a region, or its end."""
        for index, region in enumerate(offered(self.catalog.regions)):
            if region.dragon.id == monster.id:
                return (index + 1) * self.catalog.region_rooms
            if monster.id in (each.id for each in region.monsters):
                return index * self.catalog.region_rooms + self.catalog.region_rooms // 2
        for adventure in self.catalog.adventures.values():
            if adventure.lair.dragon.id == monster.id:
                return adventure.regions * adventure.region_rooms + LAIR_ROOMS
            for room in adventure.rooms.values():
                if room.monster and room.monster.id == monster.id:
                    return room.depth
        return HOMELESS_DEPTH

    def in_dungeon(self, hero: Hero, monster: Monster, depth: int, key: object = None) -> Matchup:
        foes = rooms.foes(rooms.Room(depth, 0, "fight", (monster,)), self.catalog)
        trial = partial(trials.encounter, (fighters.delver(hero), *foes))
        label = f"{_titled(hero)} against {monster.name}, at depth {depth}"
        return Matchup((hero.hero_class.id, key or monster.id), label, trial)

    def against(self, monster: Monster, hero_class: HeroClass) -> Matchup:
        if monster.role != "dragon":
            depth = self.home_of(monster)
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
        depth = min(
            DEEPEST, -(-max(1, depth) // self.catalog.region_rooms) * self.catalog.region_rooms
        )
        dragon = rooms.region_at(depth, self.catalog).dragon
        for hero_class in self.classes:
            hero = rested(outfit(self.hero_at(depth, hero_class)), WOUNDED if wounded else 100)
            matchup = self.in_dungeon(hero, dragon, depth, "gear")
            note = f", starting with {WOUNDED}% health and mana" * wounded
            yield Matchup(matchup.key, matchup.label + note, matchup.trial)

    # One method for each table that has fights of its own. A new row is missing from today's.

    def monsters(self, row_id: int) -> Iterator[Matchup]:
        if (monster := self.catalog.monsters.get(row_id)) is None:
            return
        if monster.role != "elder":
            yield from (self.against(monster, hero_class) for hero_class in self.classes)
            return
        heroes = [new_hero(each.name, each) for each in self.classes * 4]
        for size in (2, 3, 4):
            party = raids.raid_fighters(heroes[:size], monster, self.catalog)
            label = f"{size} new heroes who only attack, against {monster.name}"
            yield Matchup((size, "raid", row_id), label, partial(trials.encounter, party))

    def hero_classes(self, row_id: int) -> Iterator[Matchup]:
        if (hero_class := self.catalog.classes.get(row_id)) is None:
            return
        hero = new_hero(hero_class.name, hero_class)
        yield self.against(fighters.dragons_for(hero.level, self.catalog)[0], hero_class)
        factor = max(each.health_factor for each in offered(self.catalog.formats))
        for rival in (each for each in self.classes if each.id != row_id):
            pair = [
                fighters.hero_fighter(h, 0, factor) for h in (hero, new_hero(rival.name, rival))
            ]
            label = f"A new {hero_class.name} against a new {rival.name}, health × {factor}"
            yield Matchup((row_id, "duel", rival.id), label, partial(trials.duel, pair, "greedy"))
        depth = self.catalog.region_rooms
        dragon = rooms.region_at(depth, self.catalog).dragon
        yield self.in_dungeon(rested(self.hero_at(depth, hero_class)), dragon, depth)

    def _in_arena(self, loadout: Loadout | None, note: str = "") -> Iterator[Matchup]:
        """A loadout against the default of each other kit."""
        if not (loadout := loadout and mended(loadout, self.catalog)):
            return
        kit = self.catalog.kits[loadout.kit_id]
        for rival in [each for each in self.arena if each.id != kit.id] or [kit]:
            pair = [bearer(each, self.catalog) for each in (loadout, default(rival))]
            label = f"{loadout.name}{note} against {rival.name} in the Arena, strong play"
            yield Matchup((kit.id, "kit", rival.id), label, partial(trials.duel, pair, "best"))

    def kits(self, row_id: int) -> Iterator[Matchup]:
        kit = self.catalog.kits.get(row_id)
        return self._in_arena(default(kit) if kit else None)

    def loadouts(self, row_id: int) -> Iterator[Matchup]:
        return self._in_arena(self.catalog.loadouts.get(row_id))

    def passives(self, row_id: int, typed: Catalog) -> Iterator[Matchup]:
        """The default of each kit that lists it, or else of every kit, with this passive."""
        listing = [k for k in self.arena if typed.passives[row_id] in typed.kits[k.id].passives]
        passive, note = self.catalog.passives.get(row_id), f" with {typed.passives[row_id].name}"
        for kit in listing or self.arena:
            lent = replace(kit, passives=(passive,) if passive else ())
            stage = Stage(
                replace(self.catalog, kits=self.catalog.kits | {kit.id: lent}), self.careers
            )
            yield from stage._in_arena(default(lent), note)

    def moves(self, row_id: int) -> Iterator[Matchup]:
        """The fights of those who have the move, or else of heroes who are taught it."""
        move, catalog = self.catalog.moves.get(row_id), self.catalog
        matchups: list[Matchup] = []
        for kit in [kit for kit in offered(catalog.kits) if row_id in kit.pool][:MOST_CLASSES]:
            note = "" if move in kit.moves else f" with {kit.pool[row_id].name}"
            matchups += self._in_arena(carrying(kit, row_id), note)
        for hero_class in self.classes:
            matchups += self.hero_classes(hero_class.id) if move in hero_class.moves else ()
        users = (m for m in offered(catalog.monsters) if move in m.moves + m.enraged_moves)
        if monster := next(users, None):
            matchups += self.monsters(monster.id)
        yield from matchups or self.equipped(1, partial(_taught, move))

    def _having(self, typed: Catalog, has: Callable[[Any], bool]) -> Iterator[Matchup]:
        """The fights of the first row of each table that, as typed, has something."""

        def first(rows: Iterable[Any]) -> list[Any]:
            return [row for row in rows if has(row)][:1]

        for move in first(sorted(typed.moves.values(), key=lambda move: -move.status_chance)):
            yield from self.moves(move.id)
        for monster in first(offered(typed.monsters)):
            yield from self.monsters(monster.id)
        for perk in first(offered(typed.perks)):
            yield from self.perks(perk.id, perk.min_level)
        for passive in first(offered(typed.passives)):
            yield from self.passives(passive.id, typed)
        for relic in first(offered(typed.relics)):
            yield from self.relics(relic.id, relic)
        for upgrade in first(offered(typed.upgrades)):
            yield from self.upgrades(upgrade.id, typed)
        for trait in first(offered(typed.traits)):
            yield from self.traits(trait.id)
        for item in first(offered(typed.items)):
            yield from self.items(item.id, item)

    def _given(self, effect: Effect | None, note: str) -> Iterator[Matchup]:
        perk = Perk(name="", effects=(effect,) if effect else ())
        for matchup in self.equipped(1, lambda hero: replace(hero, perks=(*hero.perks, perk))):
            yield Matchup(matchup.key, f"{matchup.label}, {note}", matchup.trial)

    def effects(self, row_id: int, typed: Catalog) -> Iterator[Matchup]:
        """The fights of what lists the effect, or else of heroes who are given it."""
        found = list(self._having(typed, lambda row: row_id in _effect_ids(row)))
        yield from found or self._given(self.catalog.effects.get(row_id), "with this effect")

    def statuses(self, row_id: int, typed: Catalog) -> Iterator[Matchup]:
        """The fights of what gives the status, or else of heroes whose every hit does."""
        found = list(self._having(typed, lambda row: row_id in (s.id for s in _statuses(row))))
        blessing = typed.statuses[row_id].absorbs or worth.hindrance(typed.statuses[row_id]) < 0
        status, target = self.catalog.statuses.get(row_id), "self" if blessing else "foe"
        gift = Effect(status.name, "hit", "give", 100, "share", status, target) if status else None
        note = f"each hit giving it to the {'hero' if blessing else 'foe'}"
        yield from found or self._given(gift, note)

    def perks(self, row_id: int, level: int) -> Iterator[Matchup]:
        perk = self.catalog.perks.get(row_id)

        def outfit(hero: Hero) -> Hero:
            return (
                replace(hero, perks=(*hero.perks, perk))
                if perk and perk not in hero.perks
                else hero
            )

        return self.equipped(level * 2, outfit)

    def relics(self, row_id: int, typed: Relic) -> Iterator[Matchup]:
        relic = self.catalog.relics.get(row_id)
        matchups = self.equipped(1, lambda hero: relics.gain(hero, relic) if relic else hero)
        return (each for each in matchups if typed.hero_class_id in (None, each.key[0]))

    def upgrades(self, row_id: int, typed: Catalog) -> Iterator[Matchup]:
        """Heroes who have the first move that lists it, or else try it on their own first."""
        listing = (typed.moves[pk] for pk, ids in typed.upgrades_of.items() if row_id in ids)
        move, upgrade = next(listing, None), self.catalog.upgrades.get(row_id)

        def outfit(hero: Hero) -> Hero:
            base = self.catalog.moves[move.id] if move else hero.known[0]
            others = [each for each in hero.upgrades if each[0] != base.id]
            better = (*others, (base.id, upgrade)) if upgrade else tuple(others)
            return _taught(base, replace(hero, upgrades=better))

        return self.equipped(1, outfit)

    def traits(self, row_id: int) -> Iterator[Matchup]:
        """The first region's last monster, with the trait's effects."""
        trait, depth = self.catalog.traits.get(row_id), HOMELESS_DEPTH
        plain = offered(self.catalog.regions)[0].monsters[-1]
        added = trait.effects if trait and not trait.retired else ()
        monster = replace(plain, effects=plain.effects + added)
        for each in self.classes:
            yield self.in_dungeon(rested(self.hero_at(depth, each)), monster, depth)

    def items(self, row_id: int, typed: Item) -> Iterator[Matchup]:
        """Gear and scrolls show in one fight, and supplies only over a whole run."""
        item = self.catalog.items.get(row_id)

        def outfit(hero: Hero) -> Hero:
            if item is None:
                return _taught(None, hero) if typed.teaches else hero
            if slots := gear.slots_for(hero, item):
                return gear.dressed_in(hero, gear.brand_new(item), slots[0])
            if item.teaches:
                return _taught(item.teaches, hero)
            return replace(hero, items=(*hero.items, gear.brand_new(item)))

        if typed.type != "ration":
            yield from self.equipped(typed.min_depth, outfit, wounded=typed.type == "potion")
        if typed.type in ("potion", "ration"):
            yield from self.dungeon()

    def formats(self, row_id: int) -> Iterator[Matchup]:
        if (duel_format := self.catalog.formats.get(row_id)) is None:
            return
        with_kits = {kit.hero_class_id for kit in offered(self.catalog.kits)}
        able = [each for each in self.classes if each.id in with_kits or not duel_format.kits]
        for first, second in zip(able, able[1:] + able[:1], strict=True):
            heroes = (new_hero(each.name, each) for each in (first, second))
            pair = [fighters.duellist(hero, 0, duel_format, self.catalog) for hero in heroes]
            label = f"A new {first.name} against a new {second.name}, both hitting their hardest"
            yield Matchup((first.id, second.id), label, partial(trials.duel, pair, "greedy"))

    def regions(self, row_id: int) -> Iterator[Matchup]:
        """Its dragon, because few runs may get that far, and then whole runs."""
        ids = [region.id for region in offered(self.catalog.regions)]
        if row_id in ids:
            depth = (ids.index(row_id) + 1) * self.catalog.region_rooms
            dragon = self.catalog.regions[row_id].dragon
            for each in self.classes:
                yield self.in_dungeon(rested(self.hero_at(depth, each)), dragon, depth, "dragon")
        yield from self.dungeon()

    def events(self, event_id: int | None) -> Iterator[Matchup]:
        """Runs in which it is the only event, open to anyone, and on every path twice a region."""
        events = {pk: replace(each, retired=True) for pk, each in self.catalog.events.items()}
        if event_id and (event := self.catalog.events.get(event_id)):
            open_to_all = replace(event, min_depth=1, clerk_id=None, is_sequel=False, needs=Needs())
            events[event_id] = open_to_all
        adventures = {pk: _eventful(each) for pk, each in self.catalog.adventures.items()}
        catalog = replace(self.catalog, events=events, adventures=adventures)
        return self.dungeon(catalog, ", with this event again and again")

    def choices(self, row_id: int, typed: Catalog) -> Iterator[Matchup]:
        homes = (pk for pk, e in typed.events.items() if row_id in (c.id for c in e.choices))
        return self.events(next(homes, None))

    def difficulties(self, row_id: int) -> Iterator[Matchup]:
        ids = [each.id for each in offered(self.catalog.difficulties)]
        number = ids.index(row_id) + 1 if row_id in ids else len(ids)
        return self.dungeon(note=f", at difficulty {number}", difficulty=number)

    def dungeon(
        self, catalog: Catalog | None = None, note: str = "", difficulty: int = 0, twist: int = 0
    ) -> Iterator[Matchup]:
        for each in self.classes:
            plan = delves.Plan(each, difficulty=difficulty, twist=twist)
            trial = partial(trials.run, plan, catalog or self.catalog)
            yield Matchup((each.id,), f"{each.name}, careful dungeon runs{note}", trial)


def _eventful(adventure: Adventure) -> Adventure:
    """A careful player would walk past the door of an event that is poor."""
    size = adventure.region_rooms
    depths = (d for d in range(adventure.regions * size) if d % size in (size // 2, size - 2))
    fixed = {
        d: FixedRoom(name="", adventure_id=adventure.id, depth=d, kind="event") for d in depths
    }
    return replace(adventure, rooms=fixed | adventure.rooms)


def _statuses(row: Any) -> Iterator[Status]:
    return statuses_under(getattr(row, "status", None), row.effects)


def _effect_ids(row: Any) -> set[int]:
    return {effect.id for each in (row, *_statuses(row)) for effect in each.effects}


def _taught(move: Move | None, hero: Hero) -> Hero:
    """With the move among those carried. Room is made for it even if there is none to teach."""
    kept = {each.id for each in (*hero.carried[: MOST_CARRIED - 1], move) if each}
    hero = replace(hero, spells=(*hero.spells, move)) if move else hero
    return replace(hero, shelved=tuple(each.id for each in hero.known if each.id not in kept))


def _titled(hero: Hero) -> str:
    return f"A level {hero.level} {hero.hero_class.name}"
