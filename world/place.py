"""Where a hero is in their run."""

from collections.abc import Iterable
from functools import cached_property
from typing import cast

from dragons.heroes import store
from dragons.rules.content import Catalog
from dragons.rules.dungeon import rooms
from dragons.rules.heroes.hero import Owned
from world.models import Enemy, FloorItem, Room, Run


class Place:
    """The hero stands in the deepest cleared room. One that they fled, or fight in, is `ahead`."""

    def __init__(self, run: Run, catalog: Catalog) -> None:
        self.run, self.catalog = run, catalog
        recent = Room.objects.filter(run=run, depth__gte=run.depth - rooms.REGION_ROOMS)
        self.trail = list(recent.order_by("depth"))
        self.ahead = None if self.trail[-1].cleared else self.trail[-1]
        self.here = self.trail[-2 if self.ahead else -1]

    @cached_property
    def enemies(self) -> list[Enemy]:
        """Those of the deepest room, living or not."""
        return list(Enemy.objects.filter(room=self.trail[-1]))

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
        return rooms.rooms_at(self.run.seed, self.run.depth + 1, self.catalog)

    def floor(self) -> list[Owned]:
        """Each thing's id is that of its row on the floor."""
        rows = FloorItem.objects.filter(room=self.here).values_list("item", "durability", "pk")
        return [store.owned(self.catalog.items[item], left, pk) for item, left, pk in rows]

    def lay_down(self, things: Iterable[Owned]) -> None:
        FloorItem.objects.bulk_create(
            FloorItem(room=self.here, item_id=thing.item.id, durability=thing.durability)
            for thing in things
        )
