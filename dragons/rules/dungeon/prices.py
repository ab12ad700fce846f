"""What a clerk charges and pays, and how tired they are of an outfit."""

from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from dragons.rules.heroes.gear import state, style, worn_in
from dragons.rules.heroes.hero import Hero, Owned

MARKUP = Fraction("1.25")
STYLE_DISCOUNT = Fraction("0.5")
BOREDOM = Fraction("0.2")
SALE_PERCENT = 30
REPAIR_PERCENT = 50
FINE_STYLE = 0.6
POOR_STYLE = 0.2
STALE = 2  # Visits after which a clerk says that they have seen it before.

Mood = Literal["delighted", "neutral", "bored", "appalled"]


class Sale(Struct, frozen=True, array_like=True):
    """Something that the hero sold, and can buy back for the same gold."""

    item: int
    durability: int
    gold: int


class Memory(Struct, frozen=True):
    """What a clerk remembers of a hero. Outfits are known by their catalog ids."""

    depth: int = 0  # How deep the hero had been when the latest visit began.
    tired: dict[int, int] = {}
    saw: frozenset[int] = frozenset()  # During the latest visit, as is the next.
    bought: tuple[Sale, ...] = ()


class Opinion(Struct, frozen=True):
    """A clerk's view of one outfit."""

    style: float = 0
    seen: int = 0

    @property
    def factor(self) -> Fraction:
        freshness = max(Fraction(0), 1 - BOREDOM * self.seen)
        return MARKUP - STYLE_DISCOUNT * Fraction(str(self.style)) * freshness

    @property
    def mood(self) -> Mood:
        if self.style < POOR_STYLE:
            return "appalled"
        if self.seen >= STALE:
            return "bored"
        return "delighted" if self.style >= FINE_STYLE else "neutral"


def opinion(memory: Memory, hero: Hero) -> Opinion:
    outfit, disguised = worn_in(hero, "clothes"), any(relic.disguises for relic in hero.relics)
    seen = memory.tired.get(outfit.item.id, 0) if outfit and not disguised else 0
    return Opinion(style(hero), seen)


def noticing(memory: Memory, hero: Hero) -> Memory:
    """The clerk has seen what the hero wears now."""
    outfit = worn_in(hero, "clothes")
    return replace(memory, saw=memory.saw | {outfit.item.id}) if outfit else memory


def on_arrival(memory: Memory, hero: Hero, deepest: int) -> Memory:
    """Coming back from deeper down ends the last visit and begins another."""
    if deepest <= memory.depth:
        return memory
    tired = {outfit: seen - 1 for outfit, seen in memory.tired.items() if seen > 1}
    tired |= {outfit: memory.tired.get(outfit, 0) + 1 for outfit in memory.saw}
    return noticing(Memory(deepest, tired), hero)


@lru_cache(maxsize=4096)
def price(base: int, view: Opinion) -> int:
    """To the nearest coin, halves up."""
    return floor(base * view.factor + Fraction(1, 2))


def steps(base: int, view: Opinion) -> tuple[int, int, int]:
    """What the markup, style and familiarity each add to the base, which makes the price."""
    marked, fresh = price(base, Opinion()), price(base, Opinion(view.style))
    return marked - base, fresh - marked, price(base, view) - fresh


def sale_price(owned: Owned) -> int:
    left, full = state(owned)
    return owned.item.price * SALE_PERCENT * left // (100 * full)


def repair_price(owned: Owned, view: Opinion) -> int:
    """Rounded up, so that no repair adds more to a sale than it costs."""
    left, full = state(owned)
    return -(-price(owned.item.price, view) * REPAIR_PERCENT * (full - left) // (100 * full))
