"""What a hero can do in a room, besides what they can do anywhere."""

from typing import Any

from django.dispatch import receiver
from msgspec.structs import replace

from dragons.heroes import actions
from dragons.heroes.actions import Order, adopt, find
from dragons.heroes.store import LoadedHero
from dragons.rules.content import Catalog
from dragons.rules.dungeon import between_fights
from dragons.rules.heroes import gear, spellbook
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
    place = runs.place_of(loaded)
    loaded.hero = between_fights.rest(loaded.hero, place.catalog.pacing)
    rows.change(place.here, closed=True)
    return ""


def _spend(loaded: LoadedHero, kind: str, gift: str) -> Catalog:
    """Use up the one gift of a shrine or a camp. A refusal after this rolls it back."""
    place = runs.place_of(loaded)
    if place.here.kind != kind or place.here.blessing:
        raise Refused(f"There is no {kind} here with anything left to give.")
    rows.change(place.here, blessing=gift)
    return place.catalog


def pray(loaded: LoadedHero, order: Order) -> str:
    blessed = between_fights.bless(loaded.hero, order.choice, runs.place_of(loaded).catalog.pacing)
    _spend(loaded, "shrine", order.choice)
    loaded.hero = blessed
    return ""


def sleep(loaded: LoadedHero, order: Order) -> str:
    loaded.hero = between_fights.camp(loaded.hero, _spend(loaded, "camp", "sleep").pacing)
    return ""


def practise(loaded: LoadedHero, order: Order) -> str:
    """The order's thing is a move, and its choice the id of an upgrade."""
    catalog, upgrade = _spend(loaded, "camp", "practice"), order.choice
    upgrade_id = int(upgrade) if upgrade.isdecimal() else 0
    loaded.hero = spellbook.upgrade(loaded.hero, order.thing, upgrade_id, catalog)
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
