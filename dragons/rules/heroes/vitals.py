"""A hero's health, mana and gold between fights."""

from msgspec.structs import replace

from dragons.rules.amounts import share_of
from dragons.rules.heroes.hero import Hero
from dragons.rules.heroes.sheet import limits_of

CEILING = 10**18  # Gold and experience stop here, within a 64-bit column.


def restored(hero: Hero, health: int = 0, mana: int = 0) -> Hero:
    """With these percentages of full health and mana added, and neither above full."""
    full_health, full_mana = limits_of(hero)
    return replace(
        hero,
        health=min(full_health, hero.health + share_of(full_health, health)),
        mana=min(full_mana, hero.mana + share_of(full_mana, mana)),
    )


def rested(hero: Hero, percent: int = 100) -> Hero:
    """At this percentage of full health and mana, whatever they were."""
    return restored(replace(hero, health=1, mana=0), percent, percent)


def paid(hero: Hero, gold: int) -> Hero:
    return replace(hero, gold=min(CEILING, hero.gold + gold))
