"""A hero as a frozen value. Every action on a hero returns the next one."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from dragons.rules.appearance import chosen
from dragons.rules.content import HeroClass, Item, Look, Perk, Relic, Slot, Upgrade
from dragons.rules.heroes.levels import level_for
from dragons.rules.moves import Move

Attribute = Literal["strength", "dexterity", "intelligence"]

MOST_CARRIED = 6


def look_of(kind: HeroClass, appearance: str, worn: tuple[tuple[str, str, str], ...] = ()) -> Look:
    plain, own = kind.look, chosen(appearance)
    colours = own.get("colour", plain.colour), own.get("accent", plain.accent)
    return Look(plain.art, *colours, worn, appearance)


class Owned(Struct, frozen=True, omit_defaults=True):
    """One copy of an item: worn in a slot, or in the backpack. Its id is 0 until it is stored."""

    item: Item
    durability: int = 0
    slot: Slot | None = None
    id: int = 0


class Hero(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """The attributes here are skill points spent, on top of the class's own."""

    name: str
    hero_class: HeroClass
    experience: int
    appearance: str = ""
    health: int = 0
    mana: int = 0
    gold: int = 0
    strength: int = 0
    dexterity: int = 0
    intelligence: int = 0
    items: tuple[Owned, ...] = ()
    perks: tuple[Perk, ...] = ()
    spells: tuple[Move, ...] = ()
    relics: tuple[Relic, ...] = ()
    offer: tuple[Relic, ...] = ()  # Of which one may be taken.
    upgrades: tuple[tuple[int, Upgrade], ...] = ()  # Each with its move's id.
    shelved: tuple[int, ...] = ()  # The ids of the moves that stay out of fights.

    @property
    def level(self) -> int:
        return level_for(self.experience)

    @property
    def skill_points(self) -> int:
        return self.level - 1 - self.strength - self.dexterity - self.intelligence

    @property
    def worn(self) -> tuple[Owned, ...]:
        return tuple(owned for owned in self.items if owned.slot)

    @property
    def backpack(self) -> tuple[Owned, ...]:
        return tuple(owned for owned in self.items if not owned.slot)

    @property
    def known(self) -> tuple[Move, ...]:
        """The moves as they were learned."""
        taught = (perk.teaches for perk in self.perks if perk.teaches)
        return tuple(dict.fromkeys((*self.hero_class.moves, *taught, *self.spells)))

    @property
    def moves(self) -> tuple[Move, ...]:
        """The spellbook: every move known, with its upgrade."""
        better = dict(self.upgrades)
        return tuple(better[m.id].of(m) if m.id in better else m for m in self.known)

    @property
    def wanted(self) -> tuple[Move, ...]:
        """The moves that have not been left behind, which may be more than there is room for."""
        return tuple(move for move in self.moves if move.id not in self.shelved)

    @property
    def carried(self) -> tuple[Move, ...]:
        """The moves that go into a fight."""
        return self.wanted[:MOST_CARRIED]

    @property
    def build(self) -> str:
        """The build that most of the hero's picks belong to, if any does."""
        names = [relic.build for relic in self.relics] + [perk.build for perk in self.perks]
        counts = Counter(filter(None, names + [upgrade.build for _, upgrade in self.upgrades]))
        return max(counts, key=counts.__getitem__, default="")

    @property
    def look(self) -> Look:
        worn = sorted((str(o.slot), o.item.look.art, o.item.look.colour) for o in self.worn)
        return look_of(self.hero_class, self.appearance, tuple(worn))
