"""An item as the pages show it."""

from functools import lru_cache

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from dragons.rules.combat import words
from dragons.rules.combat.fight import RULES, Stats
from dragons.rules.combat.fighters import stats_for
from dragons.rules.content import Slot
from dragons.rules.heroes import comparison, gear
from dragons.rules.heroes.hero import Hero, Owned
from dragons.rules.moves import KINDS
from dragons.web.fragments import macro

CARDS_KEPT = 4096


class Fit(Struct, frozen=True):
    """What wearing an item in one slot would replace, and change: the chief changes first."""

    slot: Slot
    rivals: tuple[str, ...]
    changes: tuple[tuple[str, float], ...]  # Damage changes by a percentage.


class Card(Struct, frozen=True, cache_hash=True):
    owned: Owned
    copies: int
    fits: tuple[Fit, ...]
    upgrade: bool
    worse: bool
    fraying: bool
    useless: bool  # A weapon of a kind that none of the hero's moves uses.
    known: bool  # A scroll of a spell that the hero has.
    spell: str  # What a scroll's spell would do in the hero's hands.
    might: float  # By which its effects are worded.

    def face(self, kind: str = "face") -> Markup:
        """`kind` names a macro: "face" for the whole card, or "brief" for one that opens."""
        return _face(self, kind)


@lru_cache(maxsize=CARDS_KEPT)
def _face(card: Card, kind: str) -> Markup:
    """From one page to the next, few of a hero's cards change."""
    return macro("hero/widgets.html", kind)(card)


def as_dressed(hero: Hero) -> Hero:
    """The hero without what changes often and bears on no card."""
    return replace(hero, items=hero.worn, health=0, mana=0, gold=0, offer=())


@lru_cache(maxsize=64)
def _numbers(hero: Hero) -> tuple[Stats, dict[str, float]]:
    return stats_for(hero), comparison.totals(hero)


def _is_fraying(owned: Owned) -> bool:
    return 0 < owned.durability <= 2 * RULES.fraying


@lru_cache(maxsize=CARDS_KEPT)
def card_for(hero: Hero, owned: Owned, copies: int) -> Card:
    """Give it a hero `as_dressed`, whose cards then last from one action to the next."""
    (stats, now), item, fits, upgrade = _numbers(hero), owned.item, [], False
    chief = (max(KINDS, key=stats.damage.__getitem__), "protection", "style")
    for slot in () if owned.slot else gear.slots_for(hero, item):
        moved = comparison.changes(hero, now, owned, slot)
        rivals = gear.displaced(hero, item, slot)
        shown = moved | {k: round(100 * moved[k] / (now[k] or 1)) for k in KINDS if k in moved}
        changes = sorted(shown.items(), key=lambda change: (*chief, change[0]).index(change[0]))
        fits.append(Fit(slot, tuple(rival.item.name for rival in rivals), tuple(changes)))
        # Whether one effect is worth another is for the player to say.
        alike = {effect for rival in rivals for effect in rival.item.effects} == set(item.effects)
        too_soon = "durability" in moved and not any(map(_is_fraying, rivals))
        upgrade |= alike and not too_soon and comparison.is_better(moved)
    return Card(
        owned=owned,
        copies=copies,
        fits=tuple(fits),
        upgrade=upgrade,
        worse=not upgrade and comparison.is_worse(hero, now, owned),
        fraying=_is_fraying(owned),
        useless=item.type == "weapon" and item.kind not in now,
        known=item.teaches is not None and item.teaches in hero.known,
        spell=words.move_facts(item.teaches, stats) if item.teaches else "",
        might=stats.might if item.effects else 0,
    )
