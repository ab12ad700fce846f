"""Heroes as they usually are at a level."""

from msgspec.structs import replace

from dragons.rules.content import Catalog, HeroClass
from dragons.rules.heroes.hero import Hero
from dragons.rules.heroes.levels import experience_for
from dragons.rules.heroes.sheet import new_hero
from dragons.rules.heroes.vitals import rested
from dragons.rules.simulate.careful import Careful
from dragons.rules.simulate.delves import DEEPEST


def veteran(hero_class: HeroClass, level: int | None, catalog: Catalog, seed: object = 0) -> Hero:
    """A new hero, or one with the gear and picks of a careful run, revived as often as it takes."""
    novice = new_hero(hero_class.name, hero_class)
    if level is None or level <= novice.level:
        return novice
    run = Careful(hero_class, catalog, f"veteran:{seed}")
    while run.hero.level < level and run.room.depth < DEEPEST:
        if not run.walk_on():
            run.hero = rested(run.hero)
    return replace(run.hero, experience=experience_for(level))
