"""Who should fight whom, to show what a row of the catalog does.

Each table's function is asked twice: under the edited catalog, and under today's, which lacks a
new row.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from dragons.rules import raids
from dragons.rules.ai import worth
from dragons.rules.combat import fighters
from dragons.rules.content import Adventure, FixedRoom, Loadout, Needs, Perk, offered
from dragons.rules.dungeon import rooms
from dragons.rules.effects import Effect, Status, statuses_under
from dragons.rules.heroes import gear, relics
from dragons.rules.heroes.hero import MOST_CARRIED, Hero
from dragons.rules.heroes.loadouts import carrying, default, mended
from dragons.rules.heroes.sheet import new_hero
from dragons.rules.heroes.vitals import rested
from dragons.rules.moves import Move
from dragons.rules.simulate.duels import bearer
from dragons.workshop.lab import trials
from dragons.workshop.lab.matchmaker import MOST_CLASSES, UNPLACED_DEPTH, Matchmaker, Matchup

LISTING_EFFECTS = (
    "moves", "monsters", "perks", "passives", "relics", "upgrades", "traits", "items",
)  # fmt: skip


def of_row(maker: Matchmaker, table: str, row_id: int) -> Iterator[Matchup]:
    """A table that has no fights of its own gets whole runs."""
    return BY_TABLE[table](maker, row_id) if table in BY_TABLE else maker.dungeon()


def _monsters(maker: Matchmaker, row_id: int) -> Iterator[Matchup]:
    if (monster := maker.catalog.monsters.get(row_id)) is None:
        return
    if monster.role != "elder":
        yield from (maker.against(monster, hero_class) for hero_class in maker.classes)
        return
    heroes = [new_hero(each.name, each) for each in maker.classes * 4]
    for size in (2, 3, 4):
        party = raids.raid_fighters(heroes[:size], monster, maker.catalog)
        label = f"{size} new heroes who only attack, against {monster.name}"
        yield Matchup((size, "raid", row_id), label, partial(trials.encounter, party))


def _hero_classes(maker: Matchmaker, row_id: int) -> Iterator[Matchup]:
    if (hero_class := maker.catalog.classes.get(row_id)) is None:
        return
    hero = new_hero(hero_class.name, hero_class)
    yield maker.against(fighters.dragons_for(hero.level, maker.catalog)[0], hero_class)
    factor = max(each.health_factor for each in offered(maker.catalog.formats))
    for rival in (each for each in maker.classes if each.id != row_id):
        pair = [fighters.hero_fighter(h, 0, factor) for h in (hero, new_hero(rival.name, rival))]
        label = f"A new {hero_class.name} against a new {rival.name}, health × {factor}"
        yield Matchup((row_id, "duel", rival.id), label, partial(trials.duel, pair, "greedy"))
    depth = maker.catalog.region_rooms
    dragon = rooms.region_at(depth, maker.catalog).dragon
    yield maker.in_dungeon(rested(maker.hero_at(depth, hero_class)), dragon, depth)


def _in_arena(maker: Matchmaker, loadout: Loadout | None, note: str = "") -> Iterator[Matchup]:
    """A loadout against the default of each other kit."""
    if not (loadout := loadout and mended(loadout, maker.catalog)):
        return
    kit = maker.catalog.kits[loadout.kit_id]
    for rival in [each for each in maker.arena if each.id != kit.id] or [kit]:
        pair = [bearer(each, maker.catalog) for each in (loadout, default(rival))]
        label = f"{loadout.name}{note} against {rival.name} in the Arena, strong play"
        yield Matchup((kit.id, "kit", rival.id), label, partial(trials.duel, pair, "best"))


def _kits(maker: Matchmaker, row_id: int) -> Iterator[Matchup]:
    kit = maker.catalog.kits.get(row_id)
    return _in_arena(maker, default(kit) if kit else None)


def _loadouts(maker: Matchmaker, row_id: int) -> Iterator[Matchup]:
    return _in_arena(maker, maker.catalog.loadouts.get(row_id))


def _passives(maker: Matchmaker, row_id: int) -> Iterator[Matchup]:
    """The default of each kit that lists it, or else of every kit, with this passive."""
    passive, typed = maker.catalog.passives.get(row_id), maker.typed.passives[row_id]
    listing = [kit for kit in maker.arena if typed in maker.typed.kits[kit.id].passives]
    for kit in listing or maker.arena:
        lent = replace(kit, passives=(passive,) if passive else ())
        catalog = replace(maker.catalog, kits=maker.catalog.kits | {kit.id: lent})
        yield from _in_arena(
            Matchmaker(catalog, maker.careers), default(lent), f" with {typed.name}"
        )


def _moves(maker: Matchmaker, row_id: int) -> Iterator[Matchup]:
    """The fights of those who have the move, or else of heroes who are taught it."""
    move, catalog = maker.catalog.moves.get(row_id), maker.catalog
    matchups: list[Matchup] = []
    for kit in [kit for kit in offered(catalog.kits) if row_id in kit.pool][:MOST_CLASSES]:
        note = "" if move in kit.moves else f" with {kit.pool[row_id].name}"
        matchups += _in_arena(maker, carrying(kit, row_id), note)
    for hero_class in maker.classes:
        matchups += _hero_classes(maker, hero_class.id) if move in hero_class.moves else ()
    users = (m for m in offered(catalog.monsters) if move in m.moves + m.enraged_moves)
    if monster := next(users, None):
        matchups += _monsters(maker, monster.id)
    yield from matchups or maker.equipped(1, partial(_taught, move))


def _having(maker: Matchmaker, has: Callable[[Any], bool]) -> Iterator[Matchup]:
    """The fights of the first row of each table that, as typed, has something."""
    for table in LISTING_EFFECTS:
        rows = getattr(maker.typed, table)
        if table == "moves":  # The surest to leave its status.
            candidates = sorted(rows.values(), key=lambda move: -move.status_chance)
        else:
            candidates = offered(rows)
        if row := next(filter(has, candidates), None):
            yield from of_row(maker, table, row.id)


def _given(maker: Matchmaker, effect: Effect | None, note: str) -> Iterator[Matchup]:
    perk = Perk(name="", effects=(effect,) if effect else ())
    for matchup in maker.equipped(1, lambda hero: replace(hero, perks=(*hero.perks, perk))):
        yield Matchup(matchup.key, f"{matchup.label}, {note}", matchup.trial)


def _effects(maker: Matchmaker, row_id: int) -> Iterator[Matchup]:
    """The fights of what lists the effect, or else of heroes who are given it."""
    found = list(_having(maker, lambda row: row_id in _effect_ids(row)))
    yield from found or _given(maker, maker.catalog.effects.get(row_id), "with this effect")


def _statuses(maker: Matchmaker, row_id: int) -> Iterator[Matchup]:
    """The fights of what gives the status, or else of heroes whose every hit does."""
    found = list(_having(maker, lambda row: row_id in (s.id for s in _statuses_of(row))))
    typed = maker.typed.statuses[row_id]
    blessing = typed.absorbs or worth.hindrance(typed) < 0
    status, target = maker.catalog.statuses.get(row_id), "self" if blessing else "foe"
    gift = Effect(status.name, "hit", "give", 100, "share", status, target) if status else None
    note = f"each hit giving it to the {'hero' if blessing else 'foe'}"
    yield from found or _given(maker, gift, note)


def _perks(maker: Matchmaker, row_id: int) -> Iterator[Matchup]:
    perk = maker.catalog.perks.get(row_id)

    def outfit(hero: Hero) -> Hero:
        new = perk and perk not in hero.perks
        return replace(hero, perks=(*hero.perks, perk)) if new else hero

    return maker.equipped(maker.typed.perks[row_id].min_level * 2, outfit)


def _relics(maker: Matchmaker, row_id: int) -> Iterator[Matchup]:
    relic, typed = maker.catalog.relics.get(row_id), maker.typed.relics[row_id]
    matchups = maker.equipped(1, lambda hero: relics.gain(hero, relic) if relic else hero)
    return (each for each in matchups if typed.hero_class_id in (None, each.key[0]))


def _upgrades(maker: Matchmaker, row_id: int) -> Iterator[Matchup]:
    """Heroes who have the first move that lists it, or else try it on their own first."""
    listing = (pk for pk, ids in maker.typed.upgrades_of.items() if row_id in ids)
    move_id, upgrade = next(listing, None), maker.catalog.upgrades.get(row_id)

    def outfit(hero: Hero) -> Hero:
        base = maker.catalog.moves[move_id] if move_id else hero.known[0]
        others = [each for each in hero.upgrades if each[0] != base.id]
        better = (*others, (base.id, upgrade)) if upgrade else tuple(others)
        return _taught(base, replace(hero, upgrades=better))

    return maker.equipped(1, outfit)


def _traits(maker: Matchmaker, row_id: int) -> Iterator[Matchup]:
    """The first region's last monster, with the trait's effects."""
    trait, depth = maker.catalog.traits.get(row_id), UNPLACED_DEPTH
    plain = offered(maker.catalog.regions)[0].monsters[-1]
    added = trait.effects if trait and not trait.retired else ()
    monster = replace(plain, effects=plain.effects + added)
    for each in maker.classes:
        yield maker.in_dungeon(rested(maker.hero_at(depth, each)), monster, depth)


def _items(maker: Matchmaker, row_id: int) -> Iterator[Matchup]:
    """Gear and scrolls show in one fight, and supplies only over a whole run."""
    item, typed = maker.catalog.items.get(row_id), maker.typed.items[row_id]

    def outfit(hero: Hero) -> Hero:
        if item is None:
            return _taught(None, hero) if typed.teaches else hero
        if slots := gear.slots_for(hero, item):
            return gear.dressed_in(hero, gear.brand_new(item), slots[0])
        if item.teaches:
            return _taught(item.teaches, hero)
        return replace(hero, items=(*hero.items, gear.brand_new(item)))

    if typed.type != "ration":
        yield from maker.equipped(typed.min_depth, outfit, wounded=typed.type == "potion")
    if typed.type in ("potion", "ration"):
        yield from maker.dungeon()


def _formats(maker: Matchmaker, row_id: int) -> Iterator[Matchup]:
    if (duel_format := maker.catalog.formats.get(row_id)) is None:
        return
    with_kits = {kit.hero_class_id for kit in offered(maker.catalog.kits)}
    able = [each for each in maker.classes if each.id in with_kits or not duel_format.kits]
    for first, second in zip(able, able[1:] + able[:1], strict=True):
        heroes = (new_hero(each.name, each) for each in (first, second))
        pair = [fighters.duellist(hero, 0, duel_format, maker.catalog) for hero in heroes]
        label = f"A new {first.name} against a new {second.name}, both hitting their hardest"
        yield Matchup((first.id, second.id), label, partial(trials.duel, pair, "greedy"))


def _regions(maker: Matchmaker, row_id: int) -> Iterator[Matchup]:
    """Its dragon, because few runs may get that far, and then whole runs."""
    ids = [region.id for region in offered(maker.catalog.regions)]
    if row_id in ids:
        depth = (ids.index(row_id) + 1) * maker.catalog.region_rooms
        dragon = maker.catalog.regions[row_id].dragon
        for each in maker.classes:
            yield maker.in_dungeon(rested(maker.hero_at(depth, each)), dragon, depth, "dragon")
    yield from maker.dungeon()


def _events(maker: Matchmaker, event_id: int | None) -> Iterator[Matchup]:
    """Runs in which it is the only event, open to anyone, and on every path twice a region."""
    events = {pk: replace(each, retired=True) for pk, each in maker.catalog.events.items()}
    if event_id and (event := maker.catalog.events.get(event_id)):
        open_to_all = replace(event, min_depth=1, clerk_id=None, is_sequel=False, needs=Needs())
        events[event_id] = open_to_all
    adventures = {pk: _eventful(each) for pk, each in maker.catalog.adventures.items()}
    catalog = replace(maker.catalog, events=events, adventures=adventures)
    return maker.dungeon(catalog, ", with this event again and again")


def _choices(maker: Matchmaker, row_id: int) -> Iterator[Matchup]:
    homes = (pk for pk, e in maker.typed.events.items() if row_id in (c.id for c in e.choices))
    return _events(maker, next(homes, None))


def _difficulties(maker: Matchmaker, row_id: int) -> Iterator[Matchup]:
    ids = [each.id for each in offered(maker.catalog.difficulties)]
    number = ids.index(row_id) + 1 if row_id in ids else len(ids)
    return maker.dungeon(note=f", at difficulty {number}", difficulty=number)


def _eventful(adventure: Adventure) -> Adventure:
    """A careful player would walk past the door of an event that is poor."""
    size = adventure.region_rooms
    depths = (d for d in range(adventure.regions * size) if d % size in (size // 2, size - 2))
    fixed = {
        d: FixedRoom(name="", adventure_id=adventure.id, depth=d, kind="event") for d in depths
    }
    return replace(adventure, rooms=fixed | adventure.rooms)


def _statuses_of(row: Any) -> Iterator[Status]:
    return statuses_under(getattr(row, "status", None), row.effects)


def _effect_ids(row: Any) -> set[int]:
    return {effect.id for each in (row, *_statuses_of(row)) for effect in each.effects}


def _taught(move: Move | None, hero: Hero) -> Hero:
    """With the move among those carried. Room is made for it even if there is none to teach."""
    kept = {each.id for each in (*hero.carried[: MOST_CARRIED - 1], move) if each}
    hero = replace(hero, spells=(*hero.spells, move)) if move else hero
    return replace(hero, shelved=tuple(each.id for each in hero.known if each.id not in kept))


BY_TABLE: dict[str, Callable[[Matchmaker, int], Iterator[Matchup]]] = {
    "statuses": _statuses,
    "effects": _effects,
    "moves": _moves,
    "classes": _hero_classes,
    "kits": _kits,
    "passives": _passives,
    "loadouts": _loadouts,
    "perks": _perks,
    "relics": _relics,
    "upgrades": _upgrades,
    "traits": _traits,
    "items": _items,
    "monsters": _monsters,
    "regions": _regions,
    "events": _events,
    "choices": _choices,
    "difficulties": _difficulties,
    "formats": _formats,
    "twists": lambda maker, row_id: maker.dungeon(note=", with this twist", twist=row_id),
    "achievements": lambda *_: iter(()),
}
