"""Relics: which can be found, the pick of one in three, and gaining or losing one."""

from collections.abc import Sequence

from msgspec.structs import replace

from dragons.rules.content import Catalog, Found, Relic, offered
from dragons.rules.dice import Dice, draw
from dragons.rules.heroes.growth import CHOICES
from dragons.rules.heroes.hero import Hero
from dragons.rules.heroes.vitals import restored
from dragons.rules.refusal import Refused


def has(hero: Hero, relic: Relic) -> bool:
    return any(each.name == relic.name for each in hero.relics)


def held(hero: Hero, *, curses: bool) -> list[Relic]:
    """The hero's curses, or their other relics, the oldest first."""
    return [relic for relic in hero.relics if (relic.found == "curse") == curses]


def gain(hero: Hero, relic: Relic) -> Hero:
    """With the relic and its curses. No one holds two of a kind."""
    new = (each for each in (relic, *relic.curses) if not has(hero, each))
    return restored(replace(hero, relics=(*hero.relics, *new)))


def lose(hero: Hero, relic: Relic) -> Hero:
    return restored(replace(hero, relics=tuple(r for r in hero.relics if r.name != relic.name)))


def pool(hero: Hero, catalog: Catalog, *found: Found) -> list[Relic]:
    """The relics found in these ways that the hero could gain."""
    return [
        relic
        for relic in offered(catalog.relics)
        if relic.found in found
        and relic.hero_class_id in (None, hero.hero_class.id)
        and not has(hero, relic)
    ]


def offer_from(hero: Hero, shelves: Sequence[Sequence[Relic]], dice: Dice) -> Hero:
    """Offer one relic from each shelf that has any left, up to three."""
    drawn: list[Relic] = []
    for shelf in shelves:
        if len(drawn) < CHOICES and (left := [relic for relic in shelf if relic not in drawn]):
            drawn.append(draw(dice, left))
    return replace(hero, offer=tuple(drawn))


def offer(
    hero: Hero, relics: Sequence[Relic], dice: Dice, rare: Sequence[Sequence[Relic]] = ()
) -> Hero:
    """Offer three: one that suits the hero's build if any does, and one from each `rare` shelf."""
    build = hero.build
    suited = [relic for relic in relics if build and relic.build == build]
    return offer_from(hero, [suited, *rare, *[relics] * CHOICES], dice)


def take(hero: Hero, relic_id: int) -> Hero:
    for relic in hero.offer:
        if relic.id == relic_id:
            return gain(replace(hero, offer=()), relic)
    raise Refused("That relic is not on offer.")


def decline(hero: Hero) -> Hero:
    return replace(hero, offer=())
