"""What a hero can do between fights. Each deed may return a sentence for the player."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from dragons.heroes.models import Hero, Player
from dragons.heroes.store import Held
from dragons.rules import camp, gear, growth
from dragons.rules import hero as rules
from dragons.rules.hero import Owned
from dragons.rules.refusal import Refused
from world import runs
from world.models import FloorItem


class Order(NamedTuple):
    """What a button names: an item, a spell or a perk by its id, and a word such as a slot."""

    thing: int = 0
    choice: str = ""


def pick_seed(row: Hero) -> str:
    """What a hero's picks of one in three follow from. A day's heroes share theirs."""
    return f"edition {row.edition_id}" if row.edition_id else f"hero {row.pk}"


def find(things: Iterable[Owned], thing_id: int) -> Owned:
    for thing in things:
        if thing.id == thing_id:
            return thing
    raise Refused("That item is no longer there.")


def adopt(held: Held, change: tuple[rules.Hero, gear.Dropped]) -> str:
    """Take the changed hero, and put what they cannot carry on the floor."""
    held.hero, dropped = change
    if not dropped:
        return ""
    runs.place_of(held).lay_down(dropped)
    return f"Left on the floor: {', '.join(thing.item.name for thing in dropped)}."


def _lift(held: Held, order: Order) -> Owned:
    thing = find(runs.place_of(held).floor(), order.thing)
    FloorItem.objects.filter(pk=thing.id).delete()
    return replace(thing, id=0)


def equip(held: Held, order: Order) -> str:
    return adopt(held, gear.equip(held.hero, find(held.hero.items, order.thing), order.choice))


def take_off(held: Held, order: Order) -> str:
    return adopt(held, gear.take_off(held.hero, find(held.hero.items, order.thing)))


def drop(held: Held, order: Order) -> str:
    return adopt(held, gear.drop(held.hero, find(held.hero.items, order.thing)))


def use(held: Held, order: Order) -> str:
    owned = find(held.hero.items, order.thing)
    held.hero = camp.use(held.hero, owned)
    return f"{held.hero.name} learns {owned.item.teaches.name}." if owned.item.teaches else ""


def cast(held: Held, order: Order) -> str:
    if (spell := held.catalog.moves.get(order.thing)) is None:
        raise Refused("There is no such spell.")
    held.hero = camp.cast(held.hero, spell)
    return ""


def spend(held: Held, order: Order) -> str:
    held.hero = growth.spend_point(held.hero, order.choice)
    return ""


def choose(held: Held, order: Order) -> str:
    held.hero = growth.pick_perk(held.hero, order.thing, pick_seed(held.row), held.catalog)
    return ""


def pick_up(held: Held, order: Order) -> str:
    held.hero = gear.pick_up(held.hero, _lift(held, order))
    return ""


def put_on(held: Held, order: Order) -> str:
    return adopt(held, gear.put_on(held.hero, _lift(held, order), order.choice))


def take_all(held: Held, order: Order) -> str:
    floor = runs.place_of(held).floor()
    FloorItem.objects.filter(pk__in=[thing.id for thing in floor]).delete()
    note = adopt(held, gear.gather(held.hero, [replace(thing, id=0) for thing in floor]))
    if note:
        return f"The backpack is full. {note}"
    donned = ", ".join(owned.item.name for owned in held.hero.worn if not owned.id)
    return donned and f"Now wearing: {donned}."


def rest(held: Held, order: Order) -> str:
    room = runs.place_of(held).here
    held.hero, room.closed = camp.rest(held.hero, held.catalog.pacing), True
    room.save(update_fields=["closed"])
    return ""


def pray(held: Held, order: Order) -> str:
    room = runs.place_of(held).here
    if room.kind != "shrine" or room.blessing:
        raise Refused("There is no shrine here with anything left to give.")
    held.hero = camp.bless(held.hero, order.choice, held.catalog.pacing)
    room.blessing = order.choice
    room.save(update_fields=["blessing"])
    return ""


DEEDS: dict[str, Callable[[Held, Order], str]] = {
    deed.__name__: deed
    for deed in (
        equip,
        take_off,
        drop,
        use,
        cast,
        spend,
        choose,
        pick_up,
        put_on,
        take_all,
        rest,
        pray,
    )
}


def do(player: Player, hero_id: int, deed: str, order: Order) -> str:
    with runs.acting(player, hero_id) as held:
        return DEEDS[deed](held, order)
