"""Where a hero is in their run."""

from collections.abc import Iterable
from functools import cached_property
from typing import cast

import msgspec

from dragons.heroes import store
from dragons.rules.content import Catalog
from dragons.rules.dungeon import rooms
from dragons.rules.dungeon.journey import Journey
from dragons.rules.dungeon.route import Route
from dragons.rules.heroes.hero import Owned
from dragons.web import rows
from world.models import Enemy, FloorItem, Room, Run

_trail = rows.prepared(
    lambda run, since: Room.objects.filter(run=run, depth__gte=since).order_by("depth")
)
_enemies = rows.prepared(lambda room: Enemy.objects.filter(room=room))
_floor = rows.prepared(
    lambda room: FloorItem.objects.filter(room=room).values_list("item", "durability", "pk")
)


def journey_of(run: Run) -> Journey:
    return msgspec.json.decode(run.journey, type=Journey)


def route_of(run: Run, catalog: Catalog) -> Route:
    return Route(run.seed, journey_of(run), catalog)


class Place:
    """The hero stands in the deepest cleared room. One that they fled, or fight in, is `ahead`."""

    def __init__(self, run: Run, catalog: Catalog, *, whole_region: bool = False) -> None:
        self.run, self.route = run, route_of(run, catalog)
        self.catalog = self.route.catalog
        rooms_behind = self.route.journey.region_rooms if whole_region else 1
        self.trail = _trail(run.pk, run.depth - rooms_behind)
        self.ahead = None if self.trail[-1].cleared else self.trail[-1]
        self.here = self.trail[-2 if self.ahead else -1]

    @cached_property
    def enemies(self) -> list[Enemy]:
        """Those of the deepest room, living or not."""
        return _enemies(self.trail[-1].pk)

    def save(self, **columns: int) -> None:
        """Store the journey, with these other columns of the run."""
        rows.change(self.run, journey=msgspec.json.encode(self.route.journey).decode(), **columns)

    def enter(self, room: Room, enemies: list[Enemy]) -> None:
        self.trail.append(room)
        self.ahead, self.enemies = room, enemies

    def deepest(self) -> rooms.Room:
        """The deepest room as the rules see it, with the enemies that it was made with."""
        room = self.trail[-1]
        monsters = tuple(self.catalog.monsters[enemy.monster_id] for enemy in self.enemies)
        return rooms.Room(room.depth, room.door, cast(rooms.RoomKind, room.kind), monsters)

    def doors(self) -> tuple[rooms.Room, ...]:
        """What lies behind each door. Once one has been opened, it is the only way on."""
        if self.ahead:
            return (self.deepest(),)
        return self.route.doors(self.here.depth, self.here.door)

    def floor(self) -> list[Owned]:
        """Each thing's id is that of its row on the floor."""
        lying = _floor(self.here.pk)
        return [store.owned(self.catalog.items[item], left, pk) for item, left, pk in lying]

    def lay_down(self, things: Iterable[Owned]) -> None:
        lying = [(thing.item.id, thing.durability) for thing in things]
        rows.create([FloorItem(room_id=self.here.pk, item_id=i, durability=d) for i, d in lying])
