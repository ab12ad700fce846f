"""One run's way down. What lies behind a door follows from the seed and the regions chosen."""

from typing import cast

from msgspec.structs import replace

from dragons.rules.combat.fight import Fighter
from dragons.rules.content import (
    LAIR_ROOMS,
    Achievement,
    Adventure,
    Catalog,
    FixedRoom,
    Region,
    offered,
)
from dragons.rules.dice import SeededDice, draw
from dragons.rules.dungeon import between_fights, chart, rooms, terms
from dragons.rules.dungeon.journey import Journey
from dragons.rules.dungeon.rooms import Room, RoomKind, region_start, stage_of
from dragons.rules.heroes import gear, relics
from dragons.rules.heroes.hero import Hero

FORK = 2
TRIES = 20  # For a pack that no door beside it has. A region of few monsters may have none.


def _pack_of(room: Room) -> tuple[str, list[int]]:
    return room.kind, sorted(monster.id for monster in room.enemies)


class Route:
    """Its methods assign the next `journey`, which is all that there is to store."""

    def __init__(self, seed: str, journey: Journey, catalog: Catalog) -> None:
        self.seed, self.journey = seed, journey
        self.rules = terms.rules_of(journey, catalog)
        self.catalog = terms.catalog_under(journey, catalog)
        self.adventure = catalog.adventures.get(terms.adventure_on(journey, catalog))

    @property
    def last_depth(self) -> int:
        """That of the master's room, or 0 if there is none."""
        return self.journey.finale * self.journey.region_rooms + LAIR_ROOMS if self.adventure else 0

    @property
    def endless(self) -> bool:
        """Whether the way goes on down after a victory."""
        return not self.adventure or self.adventure.endless

    @property
    def own_seed(self) -> str:
        """For loot and relics, which differ from one member of a party to the next."""
        return f"{self.seed}/{self.journey.member}" if self.journey.member else self.seed

    @property
    def won(self) -> bool:
        return "master" in self.journey.rooms

    @property
    def locks(self) -> list[Achievement]:
        return terms.locks(self.journey.locked, self.catalog)

    def set_out(self, hero: Hero) -> tuple[Hero, gear.Dropped]:
        for rule in self.rules:
            if rule.relic:
                hero = relics.gain(hero, rule.relic)
        return between_fights.set_out(hero, self.catalog)

    @property
    def forks(self) -> bool:
        return not self.adventure or self.adventure.forks

    @property
    def bosses(self) -> str:
        return self.adventure.bosses if self.adventure else "Dragon"

    def taken_by(self, depth: int) -> str:
        """Why no room can be fixed at a depth, if none can."""
        place = depth % self.catalog.region_rooms
        if self.adventure and depth >= self.last_depth:
            return "the master's room" if depth == self.last_depth else "past the end"
        if place == 0:
            return "the room of a region's boss"
        if depth == 1 or (place == 1 and self.forks and depth != self.last_depth - 1):
            return "where a region begins"
        return ""

    def fixed(self, depth: int) -> FixedRoom | None:
        room = self.adventure.rooms.get(depth) if self.adventure else None
        return room if room and not self.taken_by(depth) else None

    def rows(self, depth: int) -> tuple[chart.Row, ...]:
        """The map of the region that this depth is in."""
        catalog, pacing, stage = self.catalog, self.catalog.pacing, stage_of(depth, self.catalog)
        events = any(event.comes_by_chance for event in catalog.events.values())
        weights: chart.Weights = (
            ("fight", pacing.fight_doors),
            ("elite", pacing.elite_doors),
            ("event", pacing.event_doors if events else 0),
            ("clerk", pacing.clerk_doors if offered(catalog.clerks) else 0),
            ("camp", pacing.camp_doors),
            ("treasure", pacing.treasure_doors),
            ("shrine", pacing.shrine_doors),
        )
        finale = bool(self.adventure) and stage == self.journey.finale
        rows = chart.chart(
            self.seed, stage, catalog.region_rooms, weights, finale=finale, forks=self.forks
        )
        if not (self.adventure and self.adventure.rooms):
            return rows
        return tuple(
            chart.open_to_all(cast(RoomKind, fixed.kind)) if (fixed := self.fixed(at)) else row
            for at, row in enumerate(rows, region_start(depth, catalog))
        )

    def shown_rows(self, depth: int) -> tuple[chart.Row, ...]:
        """Less any that lie past the end."""
        in_the_lair = depth > self.last_depth - LAIR_ROOMS
        return self.rows(depth)[: LAIR_ROOMS if in_the_lair and not self.endless else None]

    def row(self, depth: int) -> chart.Row:
        return self.rows(depth)[(depth - 1) % self.catalog.region_rooms]

    def region(self, depth: int) -> Region:
        """Where none was chosen, the regions come in the catalog's order."""
        if self.adventure and 0 <= self.last_depth - depth < LAIR_ROOMS:
            return self.adventure.lair
        chosen = self.catalog.regions.get(
            self.journey.regions.get(stage_of(depth, self.catalog), 0)
        )
        return chosen or rooms.region_at(depth, self.catalog)

    def fork(self, depth: int) -> list[Region]:
        """The regions to choose from: none that was lately visited, while there are others."""
        left, dice = offered(self.catalog.regions), SeededDice(self.seed, f"fork:{depth}")
        # On the way to the lair, two doors to one new region are better than a second visit.
        fewest = 1 if depth < self.last_depth else FORK
        for above in range(stage_of(depth, self.catalog), 0, -1)[: max(0, len(left) - fewest)]:
            visited = self.region(above * self.catalog.region_rooms)
            left = [region for region in left if region.id != visited.id]
        first = draw(dice, left)
        return [first, draw(dice, [region for region in left if region != first] or left)]

    def doors(self, depth: int, lane: int) -> tuple[Room, ...]:
        """The rooms behind the doors of the one at this depth and lane."""
        row, dice = self.row(depth + 1), SeededDice(self.seed, f"rooms:{depth + 1}")
        regions = self.fork(depth + 1) if row.forks else [self.region(depth + 1)] * chart.LANES
        made: list[Room] = []
        for door, kind in enumerate(row.kinds):
            beside = made[-2:]  # A room's doors span three lanes at most.
            packs = [_pack_of(other) for other in beside if other.enemies]
            for _ in range(TRIES):
                bare = Room(depth + 1, door, kind)
                room = rooms.furnished(bare, regions[door], beside, dice, self.catalog)
                if _pack_of(room) not in packs:
                    break
            made.append(room)
        if (fixed := self.fixed(depth + 1)) and fixed.monster:
            made = [replace(made[0], enemies=(fixed.monster,))]
        return tuple(made[door] for door in row.entries[lane])

    def foes(self, room: Room) -> tuple[Fighter, ...]:
        room = terms.with_rules(room, self.rules) if self.rules else room
        return rooms.foes(room, self.catalog, self.journey.inured)

    def enter(self, room: Room) -> None:
        """The door has been opened, which leaves any event behind."""
        regions = self.journey.regions
        if self.row(room.depth).forks:
            regions = regions | {
                stage_of(room.depth, self.catalog): self.fork(room.depth)[room.door].id
            }
        self.journey = replace(self.journey, regions=regions, meeting=None)

    def fought(self, rounds: int) -> None:
        self.journey = replace(self.journey, rounds=self.journey.rounds + rounds)

    def count(self, room: Room) -> None:
        tally = self.journey.rooms
        self.journey = replace(self.journey, rooms=tally | {room.kind: tally.get(room.kind, 0) + 1})


def first_region(adventure: Adventure | None, catalog: Catalog) -> Region:
    """Of an adventure, by default the first."""
    return Route("", terms.new_journey(catalog, adventure=adventure), catalog).region(1)
