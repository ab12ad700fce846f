"""What a hero can do anywhere between fights. Each action may return a sentence for the player."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.dispatch import Signal

from dragons.heroes import store
from dragons.heroes.models import Hero, Player
from dragons.heroes.store import LoadedHero
from dragons.rules.dungeon import between_fights
from dragons.rules.heroes import gear, growth, relics, spellbook
from dragons.rules.heroes import hero as rules
from dragons.rules.heroes.hero import Owned
from dragons.rules.refusal import Refused

things_dropped = Signal()  # The `loaded` hero leaves these `things`. A receiver may refuse.


class Order(NamedTuple):
    """What a button names: an item, a spell or a perk by its id, and a word such as a slot."""

    thing: int = 0
    choice: str = ""

    @property
    def choice_id(self) -> int:
        return int(self.choice) if self.choice.isdecimal() else 0


def pick_seed(row: Hero) -> str:
    """What a hero's picks of one in three follow from. All on one course share theirs."""
    return row.run.seed if row.edition_id else f"hero {row.pk}"


def find(things: Iterable[Owned], thing_id: int) -> Owned:
    for thing in things:
        if thing.id == thing_id:
            return thing
    raise Refused("That item is no longer there.")


def adopt(loaded: LoadedHero, change: tuple[rules.Hero, gear.Dropped]) -> str:
    """Take the changed hero, and put what they cannot carry on the floor."""
    loaded.hero, dropped = change
    if not dropped:
        return ""
    things_dropped.send(LoadedHero, loaded=loaded, things=dropped)
    return f"Left on the floor: {', '.join(thing.item.name for thing in dropped)}."


def equip(loaded: LoadedHero, order: Order) -> str:
    return adopt(
        loaded, gear.equip(loaded.hero, find(loaded.hero.items, order.thing), order.choice)
    )


def take_off(loaded: LoadedHero, order: Order) -> str:
    return adopt(loaded, gear.take_off(loaded.hero, find(loaded.hero.items, order.thing)))


def drop(loaded: LoadedHero, order: Order) -> str:
    return adopt(loaded, gear.drop(loaded.hero, find(loaded.hero.items, order.thing)))


def use(loaded: LoadedHero, order: Order) -> str:
    owned = find(loaded.hero.items, order.thing)
    loaded.hero = between_fights.use(loaded.hero, owned)
    return f"{loaded.hero.name} learns {spell.name}." if (spell := owned.item.teaches) else ""


def cast(loaded: LoadedHero, order: Order) -> str:
    if (spell := next((m for m in loaded.hero.moves if m.id == order.thing), None)) is None:
        raise Refused(f"{loaded.hero.name} knows no such spell.")
    loaded.hero = between_fights.cast(loaded.hero, spell)
    return ""


def spend(loaded: LoadedHero, order: Order) -> str:
    loaded.hero = growth.spend_point(loaded.hero, order.choice)
    return ""


def choose(loaded: LoadedHero, order: Order) -> str:
    loaded.hero = growth.pick_perk(loaded.hero, order.thing, pick_seed(loaded.row), loaded.catalog)
    return ""


def take_relic(loaded: LoadedHero, order: Order) -> str:
    loaded.hero = relics.take(loaded.hero, order.thing)
    return ""


def decline_relics(loaded: LoadedHero, order: Order) -> str:
    loaded.hero = relics.decline(loaded.hero)
    return ""


def carry(loaded: LoadedHero, order: Order) -> str:
    carried = {move.id for move in loaded.hero.carried}
    loaded.hero = spellbook.carrying(loaded.hero, carried | {order.thing})
    return ""


def shelve(loaded: LoadedHero, order: Order) -> str:
    loaded.hero = spellbook.leaving(loaded.hero, order.thing)
    return ""


Actions = dict[str, Callable[[LoadedHero, Order], str]]

ACTIONS: Actions = {
    action.__name__: action
    for action in (
        equip, take_off, drop, use, cast, spend, choose, take_relic, decline_relics, carry, shelve
    )
}  # fmt: skip


def do(
    player: Player, hero_id: int, action: Callable[[LoadedHero, Order], str], order: Order
) -> str:
    with store.acting(player, hero_id) as loaded:
        return action(loaded, order)
