"""The heroes whom a simulation's `--level` asks for."""

from functools import partial

from dragons.rules.content import Catalog, HeroClass
from dragons.rules.heroes.hero import Hero
from dragons.rules.simulate import batches
from dragons.rules.simulate.veterans import veteran
from dragons.workshop.simulations.output import working

CAREERS = 60  # With 20, the runs' loot and picks moved a win rate by up to 15 points.
BATCH = 5


def veterans(
    hero_class: HeroClass, level: int | None, catalog: Catalog, seed: int, count: int
) -> list[Hero]:
    """Each from a run of their own. With no level, the one new hero."""
    if level is None:
        return [veteran(hero_class, level, catalog)]
    career = partial(veteran, hero_class, level, catalog)
    with working("Delving", count) as (executor, progress):
        return batches.run(career, count, seed, executor, progress, BATCH)
