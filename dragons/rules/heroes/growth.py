"""How a hero grows: experience, skill points, the pick of one in three, and spells."""

from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from dragons.rules.content import Catalog, Perk, offered
from dragons.rules.dice import fingerprint
from dragons.rules.heroes.hero import Attribute, Hero
from dragons.rules.heroes.levels import level_for
from dragons.rules.heroes.sheet import HEALTH_PER_LEVEL, MANA_PER_LEVEL
from dragons.rules.heroes.vitals import CEILING, restored
from dragons.rules.moves import Move
from dragons.rules.pacing import Pacing
from dragons.rules.refusal import Refused

LEVELS_PER_PICK = 3
CHOICES = 3


class Progress(Struct, frozen=True):
    """Where some experience leads, and what the levels gained add to full health and mana."""

    experience: int
    levels: int
    health: int
    mana: int


def grow(experience: int, earned: int) -> Progress:
    total = min(CEILING, experience + earned)
    levels = level_for(total) - level_for(experience)
    return Progress(total, levels, levels * HEALTH_PER_LEVEL, levels * MANA_PER_LEVEL)


def with_experience(hero: Hero, experience: int, pacing: Pacing) -> Hero:
    """After experience won in the dungeon, where a new level heals the living."""
    growth = grow(hero.experience, experience)
    grown = replace(hero, experience=growth.experience)
    if growth.levels and hero.health:
        return restored(grown, pacing.level_heals, pacing.level_heals)
    return grown


def spend_point(hero: Hero, attribute: str) -> Hero:
    if attribute not in get_args(Attribute):
        raise Refused(
            "A skill point raises Strength, Dexterity or Intelligence.", cause="malformed"
        )
    if hero.skill_points < 1:
        raise Refused(f"{hero.name} has no skill point to spend.")
    return replace(hero, **{attribute: getattr(hero, attribute) + 1})


def perks_on_offer(hero: Hero, seed: str, catalog: Catalog) -> list[Perk]:
    """The choices of the next pick that is due: a move that suits the build, a boon, and any."""
    level = LEVELS_PER_PICK * (len(hero.perks) + 1)
    if hero.level < level:
        return []
    taken = {perk.id for perk in hero.perks}
    pool = [
        perk
        for perk in offered(catalog.perks)
        if perk.id not in taken
        and perk.hero_class_id in (None, hero.hero_class.id)
        and perk.min_level <= level
        and perk.teaches not in hero.known
    ]
    pool.sort(key=lambda perk: fingerprint(f"{seed}:{level}:{perk.name}"))
    moves = sorted(
        (p for p in pool if p.teaches), key=lambda p: not hero.build or p.build != hero.build
    )
    first = moves[:1] + [p for p in pool if not p.teaches][:1]
    return (first + [perk for perk in pool if perk not in first])[:CHOICES]


def pick_perk(hero: Hero, perk_id: int, seed: str, catalog: Catalog) -> Hero:
    for perk in perks_on_offer(hero, seed, catalog):
        if perk.id == perk_id:
            return restored(replace(hero, perks=(*hero.perks, perk)))
    raise Refused("That choice is not on offer.")


def learn(hero: Hero, spell: Move) -> Hero:
    if spell in hero.known:
        raise Refused(f"{hero.name} already knows {spell.name}.")
    return replace(hero, spells=(*hero.spells, spell))
