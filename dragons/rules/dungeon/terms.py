"""The terms on which a run is played: its difficulty, its twist, and what is still locked."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from msgspec.structs import replace

from dragons.rules.content import (
    REGION_ROOMS,
    Achievement,
    Adventure,
    Catalog,
    E,
    HeroClass,
    Monster,
    Rule,
    offered,
)
from dragons.rules.dungeon.journey import Journey
from dragons.rules.dungeon.rooms import Room
from dragons.rules.refusal import Refused

# The kinds of room whose leader bears a rule's effects. Otherwise every monster does.
LEADERS = {"elites": ("elite",), "dragons": ("dragon", "hoard", "master")}


def published(catalog: Catalog) -> list[Adventure]:
    """The adventures that players can choose from."""
    return [each for each in offered(catalog.adventures) if each.published]


def adventure_of(catalog: Catalog, adventure_id: int = 0) -> Adventure | None:
    """A published adventure, by default the first. With none at all, the dungeon has no end."""
    found = next((each for each in published(catalog) if adventure_id in (0, each.id)), None)
    if adventure_id and not found:
        raise Refused("That adventure is not open.")
    return found


def original(catalog: Catalog) -> int:
    """The adventure of runs that began before there were any: the oldest in the common regions."""
    return next((each.id for each in catalog.adventures.values() if each.common_regions), 0)


def adventure_on(journey: Journey, catalog: Catalog) -> int:
    return (journey.adventure or original(catalog)) if journey.finale else 0


def classes_for(adventure: Adventure | None, catalog: Catalog) -> list[HeroClass]:
    only = adventure.classes if adventure else {}
    return [kind for kind in offered(catalog.classes) if not only or kind.id in only]


def admit(adventure: Adventure | None, hero_class: HeroClass) -> None:
    """Refuse a hero whom the adventure is not for."""
    if adventure and adventure.classes and hero_class.id not in adventure.classes:
        names = " or a ".join(adventure.classes.values())
        raise Refused(f"{adventure.name} is for a {names}, not for a {hero_class.name}.")


def new_journey(
    catalog: Catalog,
    difficulty: int = 0,
    twist: int = 0,
    earned: Collection[int] | None = None,
    adventure: Adventure | None = None,
) -> Journey:
    """Without `earned` achievements to go by, nothing is locked."""
    if not 0 <= difficulty <= (most := len(offered(catalog.difficulties))):
        raise Refused(f"The difficulties go from 0 to {most}.", cause="malformed")
    adventure = adventure or adventure_of(catalog)
    keys = (each.id for each in offered(catalog.achievements) if each.relic_id or each.event_id)
    return Journey(
        adventure=adventure.id if adventure else 0,
        finale=adventure.regions if adventure else 0,
        region_rooms=adventure.region_rooms if adventure else REGION_ROOMS,
        difficulty=difficulty,
        twist=twist,
        locked=() if earned is None else tuple(key for key in keys if key not in earned),
    )


def twist_of(day: int, catalog: Catalog) -> Rule | None:
    """The twists take turns."""
    twists = offered(catalog.twists)
    return twists[day % len(twists)] if twists else None


def rules_of(journey: Journey, catalog: Catalog) -> list[Rule]:
    rules = offered(catalog.difficulties)[: journey.difficulty]
    return [*rules, catalog.twists[journey.twist]] if journey.twist in catalog.twists else rules


def _retiring(table: dict[int, E], ids: Iterable[int | None], retired: bool = True) -> dict[int, E]:
    return table | {
        key: replace(table[key], retired=retired) for key in ids if key and key in table
    }


def _within(adventure: Adventure, catalog: Catalog) -> Catalog:
    """With the adventure's pacing, its own rows in play, and what it does without retired."""
    own, tables = adventure.own, {}
    without = {
        # A run that is under way needs some region, whatever has become of its adventure.
        "regions": "regions" in own and not adventure.common_regions,
        "clerks": "clerks" in own,
        "events": not adventure.common_events,
    }
    for name in {*own, *filter(without.get, without)}:
        table = getattr(catalog, name)
        table = _retiring(table, table) if without.get(name) else table
        tables[name] = _retiring(table, own.get(name, ()), retired=False)
    if placed := [room.event_id for room in adventure.rooms.values()]:
        tables["events"] = _retiring(tables.get("events", catalog.events), placed)
    return replace(catalog, pacing=adventure.pacing or catalog.pacing, **tables)


def with_only(adventure: Adventure, catalog: Catalog) -> Catalog:
    """A world with no other adventure and no class but its own, to try it in, published or not."""
    if not adventure.regions:
        raise Refused(f"“{adventure.name}” needs a region first.")
    barred = catalog.classes.keys() - (adventure.classes or catalog.classes)
    plain = replace(adventure, own={}, pacing=None, common_events=True)
    return replace(
        _within(adventure, catalog),
        adventures={adventure.id: replace(plain, published=True, retired=False)},
        classes=_retiring(catalog.classes, barred),
        region_rooms=adventure.region_rooms,
    )


def with_all_adventures(catalog: Catalog) -> Catalog:
    """With the own rows of every published adventure in play."""
    for adventure in published(catalog):
        for name, ids in adventure.own.items():
            catalog = replace(catalog, **{name: _retiring(getattr(catalog, name), ids, False)})
    return catalog


def locks(locked: Iterable[int], catalog: Catalog) -> list[Achievement]:
    """Those of a journey's unearned achievements that the host has not taken out since."""
    found = (catalog.achievements.get(key) for key in locked)
    return [each for each in found if each and not each.retired]


def catalog_under(journey: Journey, catalog: Catalog) -> Catalog:
    """The catalog as this run sees it: its adventure's, paced by its rules, less what is locked."""
    rules = tuple(rules_of(journey, catalog))
    return _under(
        catalog, adventure_on(journey, catalog), journey.region_rooms, rules, journey.locked
    )


@lru_cache(maxsize=64)
def _under(
    catalog: Catalog,
    adventure_id: int,
    rooms: int,
    rules: tuple[Rule, ...],
    locked: tuple[int, ...],
) -> Catalog:
    if adventure := catalog.adventures.get(adventure_id):
        catalog = _within(adventure, catalog)
    pacing = catalog.pacing
    for rule in rules:
        if rule.setting:
            usual = getattr(pacing, rule.setting)
            changed = type(usual)(usual * (100 + rule.change) / 100)
            pacing = replace(pacing, **{rule.setting: changed})
    unearned = locks(locked, catalog)
    return replace(
        catalog,
        pacing=pacing,
        region_rooms=rooms,
        relics=_retiring(catalog.relics, {lock.relic_id for lock in unearned}),
        events=_retiring(catalog.events, {lock.event_id for lock in unearned}),
    )


def with_rules(room: Room, rules: Collection[Rule]) -> Room:
    """The room, with these rules' effects on its monsters."""

    def bearing(place: int, monster: Monster) -> Monster:
        added = (
            effect
            for rule in rules
            if rule.bearers not in LEADERS or (not place and room.kind in LEADERS[rule.bearers])
            for effect in rule.effects
        )
        return replace(monster, effects=tuple(dict.fromkeys((*monster.effects, *added))))

    return replace(room, enemies=tuple(map(bearing, range(len(room.enemies)), room.enemies)))
