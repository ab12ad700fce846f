"""What a hero can do in a room, besides what they can do anywhere."""

from typing import Any

from django.dispatch import receiver
from msgspec.structs import replace

from dragons.heroes import actions
from dragons.heroes.actions import Order, adopt, find
from dragons.heroes.store import LoadedHero
from dragons.rules.dungeon import between_fights
from dragons.rules.heroes import gear, spellbook
from dragons.rules.heroes.hero import Owned
from dragons.rules.refusal import Refused
from dragons.web import rows
from world import runs
from world.models import FloorItem
from world.place import Place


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
    worn = ", ".join(owned.item.name for owned in loaded.hero.worn if not owned.id)
    return f"Now wearing: {worn}." if worn else ""


def rest(loaded: LoadedHero, order: Order) -> str:
    place = runs.place_of(loaded)
    loaded.hero = between_fights.rest(loaded.hero, place.catalog.pacing)
    rows.change(place.here, closed=True)
    return ""


def _unused(loaded: LoadedHero, kind: str) -> Place:
    """The shrine or camp where the hero stands. Each has one thing to give."""
    place = runs.place_of(loaded)
    if place.here.kind != kind or place.here.blessing:
        raise Refused(f"There is no {kind} here with anything left to give.")
    return place


def pray(loaded: LoadedHero, order: Order) -> str:
    place = _unused(loaded, "shrine")
    loaded.hero = between_fights.bless(loaded.hero, order.choice, place.catalog.pacing)
    rows.change(place.here, blessing=order.choice)
    return ""


def sleep(loaded: LoadedHero, order: Order) -> str:
    place = _unused(loaded, "camp")
    loaded.hero = between_fights.camp(loaded.hero, place.catalog.pacing)
    rows.change(place.here, blessing="sleep")
    return ""


def practise(loaded: LoadedHero, order: Order) -> str:
    """The order's thing is a move, and its choice an upgrade."""
    place = _unused(loaded, "camp")
    loaded.hero = spellbook.upgrade(loaded.hero, order.thing, order.choice_id, place.catalog)
    rows.change(place.here, blessing="practice")
    return ""


def stay(loaded: LoadedHero, order: Order) -> str:
    place = runs.place_of(loaded)
    if place.here.kind != "camp" or not place.here.blessing:
        raise Refused("There is no camp here whose night is over.")
    loaded.hero = between_fights.stay(loaded.hero, place.catalog.pacing)
    rows.change(place.here, blessing="")
    return ""


def answer(loaded: LoadedHero, order: Order) -> str:
    runs.require_alone(loaded)
    runs.answer(loaded, runs.place_of(loaded), order.thing)
    return ""


ACTIONS: actions.Actions = actions.ACTIONS | {
    action.__name__: action
    for action in (pick_up, put_on, take_all, rest, pray, sleep, practise, stay, answer)
}
