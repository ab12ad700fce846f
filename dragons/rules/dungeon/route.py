"""One run's way down. What lies behind a door follows from the seed and the regions chosen."""

from msgspec.structs import replace

from dragons.rules.combat.fight import Fighter
from dragons.rules.content import Catalog, Region, offered
from dragons.rules.dice import SeededDice
from dragons.rules.dungeon import between_fights, chart, rooms, terms
from dragons.rules.dungeon.journey import Journey
from dragons.rules.dungeon.rooms import REGION_ROOMS, Room
from dragons.rules.heroes import gear, relics
from dragons.rules.heroes.hero import Hero

FINALE_ROOMS = 2  # The Dragon Master's, and the one before it.
FORK = 2
TRIES = 20  # For a pack that no door beside it has. A region of few monsters may have none.


def stage_of(depth: int) -> int:
    """How many regions lie above."""
    return (depth - 1) // REGION_ROOMS


def _pack_of(room: Room) -> tuple[str, list[int]]:
    return room.kind, sorted(monster.id for monster in room.enemies)


class Route:
    """Its methods assign the next `journey`, which is all that there is to store."""

    def __init__(self, seed: str, journey: Journey, catalog: Catalog) -> None:
        self.seed, self.journey = seed, journey
        self.rules = terms.rules_of(journey, catalog)
        self.catalog = terms.catalog_under(journey, catalog)
        self.adventure = catalog.adventures.get(journey.adventure)

    @property
    def last_depth(self) -> int:
        """That of the Dragon Master's room, or 0 if there is none."""
        return self.journey.finale * REGION_ROOMS + FINALE_ROOMS if self.adventure else 0

    @property
    def own_seed(self) -> str:
        """For loot and relics, which differ from one member of a party to the next."""
        return f"{self.seed}/{self.journey.member}" if self.journey.member else self.seed

    @property
    def won(self) -> bool:
        return "master" in self.journey.rooms

    def set_out(self, hero: Hero) -> tuple[Hero, gear.Dropped]:
        for rule in self.rules:
            if rule.relic:
                hero = relics.gain(hero, rule.relic)
        return between_fights.set_out(hero, self.catalog)

    def rows(self, depth: int) -> tuple[chart.Row, ...]:
        """The map of the ten rooms that this depth is among."""
        catalog, pacing, stage = self.catalog, self.catalog.pacing, stage_of(depth)
        weights: chart.Weights = (
            ("fight", pacing.fight_doors),
            ("elite", pacing.elite_doors),
            ("event", pacing.event_doors if catalog.events else 0),
            ("clerk", pacing.clerk_doors if offered(catalog.clerks) else 0),
            ("camp", pacing.camp_doors),
            ("treasure", pacing.treasure_doors),
            ("shrine", pacing.shrine_doors),
        )
        finale = bool(self.adventure) and stage == self.journey.finale
        return chart.chart(self.seed, stage, weights, finale)

    def row(self, depth: int) -> chart.Row:
        return self.rows(depth)[(depth - 1) % REGION_ROOMS]

    def region(self, depth: int) -> Region:
        """Where none was chosen, the regions come in the catalog's order."""
        if self.adventure and 0 <= self.last_depth - depth < FINALE_ROOMS:
            return self.adventure.lair
        chosen = self.catalog.regions.get(self.journey.regions.get(stage_of(depth), 0))
        return chosen or rooms.region_at(depth, self.catalog)

    def fork(self, depth: int) -> list[Region]:
        """The regions to choose from: none that was lately visited, while there are others."""
        left, dice = offered(self.catalog.regions), SeededDice(self.seed, f"fork:{depth}")
        for above in range(stage_of(depth), 0, -1)[: max(0, len(left) - FORK)]:
            left = [region for region in left if region.id != self.region(above * REGION_ROOMS).id]
        first = rooms.draw(dice, left)
        return [first, rooms.draw(dice, [region for region in left if region != first] or left)]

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
        return tuple(made[door] for door in row.entries[lane])

    def foes(self, room: Room) -> tuple[Fighter, ...]:
        room = terms.hardened(room, self.rules) if self.rules else room
        return rooms.foes(room, self.catalog, self.journey.inured)

    def enter(self, room: Room) -> None:
        """The door has been opened, which leaves any event behind."""
        regions = self.journey.regions
        if self.row(room.depth).forks:
            regions = regions | {stage_of(room.depth): self.fork(room.depth)[room.door].id}
        self.journey = replace(self.journey, regions=regions, meeting=None)

    def fought(self, rounds: int) -> None:
        self.journey = replace(self.journey, rounds=self.journey.rounds + rounds)

    def count(self, room: Room) -> None:
        tally = self.journey.rooms
        self.journey = replace(self.journey, rooms=tally | {room.kind: tally.get(room.kind, 0) + 1})
