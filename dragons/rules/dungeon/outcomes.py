"""What an effect can do at the moment `NOW`: to a hero, outside any fight."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import NamedTuple

from msgspec.structs import replace

from dragons.rules.amounts import share_of
from dragons.rules.content import REGION_ROOMS, Catalog, Item, Relic, is_armor
from dragons.rules.dice import Dice, draw, draw_several
from dragons.rules.dungeon import loot
from dragons.rules.dungeon.journey import Gain
from dragons.rules.dungeon.rooms import grown
from dragons.rules.effects import Effect
from dragons.rules.heroes import gear, relics, spellbook
from dragons.rules.heroes.growth import with_experience
from dragons.rules.heroes.hero import Hero, Owned
from dragons.rules.heroes.levels import TENTHS, level_worth
from dragons.rules.heroes.sheet import limits_of
from dragons.rules.heroes.vitals import paid, restored

MOST_FOUND = 5


@dataclass
class Visitor:
    """A hero to whom an event is happening. `floor` is what it has put there."""

    hero: Hero
    depth: int
    catalog: Catalog
    dice: Dice
    gains: list[Gain] = field(default_factory=list)
    floor: list[Owned] = field(default_factory=list)

    def receive(self, item: Item) -> None:
        self.floor.append(gear.brand_new(item))
        self.gains.append(Gain("armor", name=item.name))

    def keep(self, relic: Relic) -> None:
        held, self.hero = len(self.hero.relics), relics.gain(self.hero, relic)
        self.gains += (Gain("relic", name=each.name) for each in self.hero.relics[held:])

    def give_up(self, what: str, things: Sequence[Owned]) -> None:
        for owned in things:
            self.hero = gear.without(self.hero, owned)
            self.gains.append(Gain(what, name=owned.item.name))


class Outcome(NamedTuple):
    words: str  # On a choice's button, with the `size`.
    told: str  # Afterwards, from a `Gain`.
    do: Callable[[Visitor, int], object]  # Given the size.
    size: Callable[[Visitor, int], int] = lambda _, amount: amount
    amount: str = ""  # What the effect's amount is, if it has one.
    harms: bool = False
    # Why a hero cannot make a choice that lists this.
    lacks: Callable[[Visitor, int], str | bool] = lambda *_: False


def _of_health(visitor: Visitor, percent: int) -> int:
    return share_of(limits_of(visitor.hero)[0], percent)


def _healing(visitor: Visitor, percent: int) -> int:
    return restored(visitor.hero, percent).health - visitor.hero.health


def _gold(visitor: Visitor, amount: int) -> int:
    return round(amount * grown(visitor.catalog.pacing.gold_growth, visitor.depth))


def _of_a_level(visitor: Visitor, percent: int) -> int:
    return share_of(level_worth(visitor.hero.level) // TENTHS, percent)


def _lose(what: str, number: str, least: int) -> Callable[[Visitor, int], None]:
    def do(visitor: Visitor, size: int) -> None:
        held = getattr(visitor.hero, number)
        lost = max(0, min(size, held - least))
        visitor.hero = replace(visitor.hero, **{number: held - lost})
        visitor.gains.append(Gain(what, lost))

    return do


def _change(what: str, how: Callable[[Visitor, int], Hero]) -> Callable[[Visitor, int], None]:
    def do(visitor: Visitor, size: int) -> None:
        if (changed := how(visitor, size)) != visitor.hero:
            visitor.hero = changed
            visitor.gains.append(Gain(what, size))

    return do


def _frayed(visitor: Visitor, percent: int) -> Hero:
    def worn_down(owned: Owned) -> Owned:
        left = max(1, owned.durability - share_of(owned.durability, percent))
        return replace(owned, durability=left) if owned.slot and owned.durability else owned

    return replace(visitor.hero, items=tuple(map(worn_down, visitor.hero.items)))


def _find(*types: str) -> Callable[[Visitor, int], None]:
    """With no types, armor from a region further down."""

    def do(visitor: Visitor, count: int) -> None:
        if types:
            items = loot.available(visitor.catalog, visitor.depth, *types)
            items = [item for item in items if item.teaches not in visitor.hero.known] or items
        else:
            deeper = loot.available(visitor.catalog, visitor.depth + REGION_ROOMS)
            items = list(filter(is_armor, deeper))[:MOST_FOUND]
        found = draw_several(visitor.dice, items, count)
        for item in islice(cycle(found), count):
            visitor.receive(item)

    return do


def _relic(visitor: Visitor, _: int) -> None:
    if pool := relics.pool(visitor.hero, visitor.catalog, "elite"):
        visitor.keep(draw(visitor.dice, pool))


def _lose_newest(what: str, *, curses: bool) -> Callable[[Visitor, int], None]:
    def do(visitor: Visitor, _: int) -> None:
        for relic in relics.held(visitor.hero, curses=curses)[-1:]:
            visitor.hero = relics.lose(visitor.hero, relic)
            visitor.gains.append(Gain(what, name=relic.name))

    return do


def _upgrade(visitor: Visitor, _: int) -> None:
    if ways := spellbook.upgrades_on_offer(visitor.hero, visitor.catalog):
        move, upgrade = draw(visitor.dice, ways)
        visitor.hero = spellbook.with_upgrade(visitor.hero, move, upgrade)
        visitor.gains.append(Gain("upgrade", name=upgrade.of(move).name))


def _lose_item(what: str, item_type: str) -> Outcome:
    def held(visitor: Visitor) -> list[Owned]:
        things = visitor.hero.worn if item_type == "clothes" else visitor.hero.backpack
        return [owned for owned in things if owned.item.type == item_type]

    thing = "the clothes that you wear" if item_type == "clothes" else f"a {item_type}"
    return Outcome(
        f"lose {thing}",
        "Gone: {name}.",
        lambda visitor, _: visitor.give_up(what, held(visitor)[:1]),
        harms=True,
        lacks=lambda visitor, _: not held(visitor) and f"Needs {thing.partition(' that')[0]}",
    )


OUTCOMES = {
    "wound": Outcome(
        "lose {size} health",
        "You lose {amount:,} health.",
        _lose("wound", "health", 1),
        _of_health,
        "percent of full health",
        harms=True,
        lacks=lambda visitor, size: size >= visitor.hero.health and "You are too weak",
    ),
    "recover": Outcome(
        "recover {size} health",
        "You recover {amount:,} health.",
        _change("recover", lambda v, size: replace(v.hero, health=v.hero.health + size)),
        _healing,
        "percent of full health",
    ),
    "drain": Outcome(
        "lose all mana",
        "You lose {amount:,} mana.",
        _lose("drain", "mana", 0),
        lambda visitor, _: visitor.hero.mana,
        harms=True,
    ),
    "refill": Outcome(
        "recover all mana",
        "Your mana is full.",
        _change("refill", lambda v, _: restored(v.hero, mana=100)),
    ),
    "earn": Outcome(
        "gain {size} gold",
        "You gain {amount:,} gold.",
        _change("earn", lambda v, size: paid(v.hero, size)),
        _gold,
        "gold, before it grows with depth",
    ),
    "pay": Outcome(
        "pay {size} gold",
        "You pay {amount:,} gold.",
        _lose("pay", "gold", 0),
        _gold,
        "gold, before it grows with depth",
        harms=True,
        lacks=lambda visitor, size: size > visitor.hero.gold and f"Needs {size:,} gold",
    ),
    "study": Outcome(
        "gain {size} experience",
        "You gain {amount:,} experience.",
        _change("study", lambda v, size: with_experience(v.hero, size * TENTHS, v.catalog.pacing)),
        _of_a_level,
        "percent of a level",
    ),
    "mend": Outcome(
        "mend all your gear",
        "Your gear is as good as new.",
        _change("mend", lambda v, _: gear.all_mended(v.hero)),
    ),
    "fray": Outcome(
        "what you wear loses {size}% of its durability",
        "Your gear is the worse for wear.",
        _change("fray", _frayed),
        amount="percent of the durability left",
        harms=True,
    ),
    "armor": Outcome(
        "find {size} piece{s} of fine armor",
        "On the floor: {name}.",
        _find(),
        amount="count",
    ),
    "potion": Outcome("find {size} potion{s}", "", _find("potion"), amount="count"),
    "scroll": Outcome("find {size} scroll{s}", "", _find("scroll"), amount="count"),
    "ration": Outcome("find {size} ration{s}", "", _find("ration"), amount="count"),
    "relic": Outcome("gain a random relic", "You now have {name}.", _relic),
    "lose_relic": Outcome(
        "lose your newest relic",
        "Gone: {name}.",
        _lose_newest("lose_relic", curses=False),
        harms=True,
        lacks=lambda visitor, _: not relics.held(visitor.hero, curses=False) and "Needs a relic",
    ),
    "lift_curse": Outcome(
        "be rid of your newest curse",
        "You are rid of {name}.",
        _lose_newest("lift_curse", curses=True),
        lacks=lambda visitor, _: not relics.held(visitor.hero, curses=True) and "Needs a curse",
    ),
    "upgrade": Outcome(
        "upgrade a random move",
        "You master {name}.",
        _upgrade,
        lacks=lambda v, _: (
            not spellbook.upgrades_on_offer(v.hero, v.catalog) and "Needs a move to upgrade"
        ),
    ),
    "lose_potion": _lose_item("lose_potion", "potion"),
    "lose_ration": _lose_item("lose_ration", "ration"),
    "lose_clothes": _lose_item("lose_clothes", "clothes"),
}


def size_of(effect: Effect, visitor: Visitor) -> int:
    return OUTCOMES[effect.action].size(visitor, effect.amount)


def apply(visitor: Visitor, effects: Sequence[Effect]) -> None:
    """Sizes are those of the moment before, which the button showed. None of it can kill."""
    for effect, size in [(effect, size_of(effect, visitor)) for effect in effects]:
        OUTCOMES[effect.action].do(visitor, size)
    visitor.hero = restored(visitor.hero)


def promise(effect: Effect, visitor: Visitor) -> str:
    size = size_of(effect, visitor)
    return OUTCOMES[effect.action].words.format(size=f"{size:,}", s="s" * (size != 1))


def tell(gain: Gain) -> str:
    return OUTCOMES[gain.what].told.format(amount=gain.amount, name=gain.name)
