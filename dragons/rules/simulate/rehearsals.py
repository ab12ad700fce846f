"""An adventure played by a hero who cannot die: to see that it can be won, or to start part way."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from dragons.rules.content import Catalog, HeroClass, Needs, Region, RoomEvent, offered
from dragons.rules.dungeon.chart import OPENING_FIGHTS
from dragons.rules.dungeon.journey import Journey
from dragons.rules.dungeon.rooms import Room
from dragons.rules.dungeon.route import Route
from dragons.rules.heroes import gear, relics
from dragons.rules.heroes.hero import Hero
from dragons.rules.heroes.sheet import sheet_for
from dragons.rules.heroes.vitals import rested
from dragons.rules.simulate.careful import Careful
from dragons.rules.simulate.delves import DEEPEST

TRIES = 4  # At one depth.
CAREERS = 2  # For each class.


class Rehearsal(Careful):
    """Careful play, by a hero who is made whole before each room, and can try it again."""

    attempts = 2
    lost: tuple[int, ...] = ()  # The doors tried in vain at this depth.

    def door(self, options: Sequence[Room]) -> Room:
        return super().door([room for room in options if room.door not in self.lost] or options)

    def advance(self, tries: int) -> bool:
        """Go one room down, and say whether the hero took it."""
        before, self.lost = (rested(self.hero), self.room, self.route.journey), ()
        for _ in range(tries):
            self.hero, self.room, self.route.journey = before
            if self.walk_on():
                return True
            self.lost += (self.room.door,)
        return False


def impasse(catalog: Catalog) -> Room | None:
    """The deepest room at which rehearsals of the first adventure stop, unless one of them wins."""
    stops = []
    for career in range(CAREERS):
        for hero_class in offered(catalog.classes):
            run = Rehearsal(hero_class, catalog, f"rehearsal:{career}")
            while run.advance(TRIES):
                if run.won:
                    return None
            stops.append(run.room)
    return max(stops, key=lambda room: room.depth)


class Arrival(NamedTuple):
    hero: Hero
    journey: Journey
    trail: list[Room]  # From the entrance on.


def arrival(catalog: Catalog, depth: int, seed: str, hero_class: HeroClass) -> Arrival:
    """A hero in the room above this depth, who has skipped any that they could not take."""
    run = Rehearsal(hero_class, catalog, seed)
    trail = [run.room]
    while len(trail) < depth - 1:
        run.advance(1)
        trail.append(run.room)
    return Arrival(rested(run.hero), replace(run.route.journey, meeting=None), trail)


def start_of(region: Region, route: Route) -> int:
    """The first depth at which a run can be in the region, or else that of the last region."""
    ids = [each.id for each in offered(route.catalog.regions)]
    stage = ids.index(region.id) if region.id in ids else 0
    last = route.journey.finale - 1 if route.adventure else stage
    return min(stage, 1 if route.forks else stage, last) * route.catalog.region_rooms + 1


def depth_for(event: RoomEvent, route: Route) -> int:
    """Where the event is fixed, or else the free depth nearest to where it could first be met."""
    depths = [at for at in range(2, route.last_depth or DEEPEST) if not route.taken_by(at)]
    for depth in depths:
        if (fixed := route.fixed(depth)) and fixed.event_id == event.id:
            return depth
    wanted = max(event.min_depth, OPENING_FIGHTS + 2)
    return min(depths, key=lambda at: (bool(route.fixed(at)), abs(at - wanted)), default=2)


def _equipped(hero: Hero, needs: Needs, catalog: Catalog) -> Hero:
    if needs.style:
        hero = replace(hero, relics=tuple(relic for relic in hero.relics if relic.style >= 0))
    if needs.relic_id:
        hero = relics.gain(hero, catalog.relics[needs.relic_id])
    wanted = [catalog.items[needs.item_id]] if needs.item_id else []
    if gear.style(hero) < needs.style:
        wanted.insert(0, max(offered(catalog.items), key=lambda item: item.style))
    for item in wanted:
        for slot in gear.slots_for(hero, item)[:1]:
            hero = gear.dressed_in(hero, gear.brand_new(item), slot)
    if needs.attribute:
        short = max(0, needs.score - int(sheet_for(hero)[needs.attribute].total))
        hero = replace(hero, **{needs.attribute: getattr(hero, needs.attribute) + short})
    return hero


def _demands(event: RoomEvent) -> list[Needs]:
    return [event.needs, *(choice.needs for choice in event.choices)]


def class_for(event: RoomEvent | None, catalog: Catalog) -> HeroClass:
    """The first that the event or one of its choices asks for, or else the first of all."""
    asked = (needs.hero_class_id for needs in (_demands(event) if event else ()))
    return next((catalog.classes[pk] for pk in asked if pk), offered(catalog.classes)[0])


def fitted(hero: Hero, event: RoomEvent, catalog: Catalog) -> Hero:
    """With what the event and its choices need. Where they differ, the first has its way."""
    for needs in reversed(_demands(event)):
        hero = _equipped(hero, needs, catalog)
    return rested(hero)
