"""What a hero can do in a room, besides what they can do anywhere."""

from typing import Any

from django.dispatch import receiver
from msgspec.structs import replace

from dragons.heroes import actions
from dragons.heroes.actions import Order, adopt, find
from dragons.heroes.store import LoadedHero
from dragons.rules.dungeon import between_fights
from dragons.rules.heroes import gear
from dragons.rules.heroes.hero import Owned
from dragons.rules.refusal import Refused
from dragons.web import rows
from world import runs
from world.models import FloorItem


@receiver(actions.things_dropped)
def _lay_down(loaded: LoadedHero, things: gear.Dropped, **signal: Any) -> None:
    runs.place_of(loaded).lay_down(things)


def _lift(loaded: LoadedHero, order: Order) -> Owned:
    thing = find(runs.place_of(loaded).floor(), order.thing)
    rows.delete(FloorItem, [thing.id])
    return replace(thing, id=0)


def pick_up(loaded: LoadedHero, order: Order) -> str:
    loaded.hero = gear.pick_up(loaded.hero, _lift(loaded, order))
    return ""


def put_on(loaded: LoadedHero, order: Order) -> str:
    return adopt(loaded, gear.put_on(loaded.hero, _lift(loaded, order), order.choice))


def take_all(loaded: LoadedHero, order: Order) -> str:
    floor = runs.place_of(loaded).floor()
    rows.delete(FloorItem, [thing.id for thing in floor])
    note = adopt(loaded, gear.gather(loaded.hero, [replace(thing, id=0) for thing in floor]))
    if note:
        return f"The backpack is full. {note}"
    donned = ", ".join(owned.item.name for owned in loaded.hero.worn if not owned.id)
    return donned and f"Now wearing: {donned}."


def rest(loaded: LoadedHero, order: Order) -> str:
    room = runs.place_of(loaded).here
    loaded.hero, room.closed = between_fights.rest(loaded.hero, loaded.catalog.pacing), True
    room.save(update_fields=["closed"])
    return ""


def pray(loaded: LoadedHero, order: Order) -> str:
    room = runs.place_of(loaded).here
    if room.kind != "shrine" or room.blessing:
        raise Refused("There is no shrine here with anything left to give.")
    loaded.hero = between_fights.bless(loaded.hero, order.choice, loaded.catalog.pacing)
    room.blessing = order.choice
    room.save(update_fields=["blessing"])
    return ""


ACTIONS: actions.Actions = actions.ACTIONS | {
    action.__name__: action for action in (pick_up, put_on, take_all, rest, pray)
}
