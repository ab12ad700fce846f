"""What a hero gets on taking a room, in the game and in its simulation alike."""

from collections.abc import Sequence
from typing import NamedTuple

from dragons.rules.dungeon import rewards, room_events
from dragons.rules.dungeon.loot import loot_in
from dragons.rules.dungeon.rooms import Room
from dragons.rules.dungeon.route import Route
from dragons.rules.heroes import gear
from dragons.rules.heroes.hero import Hero
from dragons.rules.heroes.vitals import paid


class Cleared(NamedTuple):
    hero: Hero
    gold: int  # Already in the hero's purse.
    floor: gear.Dropped


def clear(route: Route, room: Room, hero: Hero, party: Sequence[Hero] = ()) -> Cleared:
    """Each member of a `party` clears the room on their own route, and all meet one event."""
    loot = loot_in(route.own_seed, room, route.catalog)
    route.count(room)
    hero = paid(hero, loot.gold)
    hero = rewards.offer_in(hero, route.own_seed, room, route.catalog, party=len(party) > 1)
    hero, left = room_events.arrive(route, room, hero, party)
    return Cleared(hero, loot.gold, loot.things + left)
