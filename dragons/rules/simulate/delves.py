"""Whole runs of the dungeon, played by a policy with the game's own rules."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from statistics import median

from msgspec import Struct

from dragons.rules.combat.fighters import duellist
from dragons.rules.content import Catalog, Format, HeroClass
from dragons.rules.heroes.hero import Hero
from dragons.rules.simulate import batches, duels
from dragons.rules.simulate.careful import Careful
from dragons.rules.simulate.reckless import Reckless

POLICIES: dict[str, type[Careful | Reckless]] = {"random": Reckless, "careful": Careful}
DEEPEST = 300  # Where a run is stopped, for a catalog in which nothing can kill.


class Delve(Struct, frozen=True):
    depth: int
    level: int
    first_level_room: int  # The depth at which a level was first gained; past the end if never.
    fight_rounds: list[int]
    killer: str
    mirror_rounds: dict[int, int]  # For each level, the length of a duel against an equal.


class Report(Struct, frozen=True):
    runs: int
    median_depth: float
    median_fight_rounds: float
    median_level: float
    median_first_level_room: float
    latest_first_level_room: int
    killers: dict[str, float]  # Shares of the runs, the deadliest first.
    mirror_rounds: dict[int, float]  # Medians by level, if a duel format was given.
    depths: list[int]

    def reaching(self, depth: int) -> float:
        """The share of runs that got this deep."""
        return sum(reached >= depth for reached in self.depths) / self.runs


def _mirror(hero: Hero, duel_format: Format, catalog: Catalog, seed: str) -> int:
    """Both sides always deal the most damage, which makes the shortest duel."""
    side = duels.Side(duellist(hero, 0, duel_format, catalog), "greedy")
    return duels.duel(side, side, seed).rounds


def delve(
    hero_class: HeroClass, policy: str, catalog: Catalog, mirror: Format | None, seed: str
) -> Delve:
    run = POLICIES[policy](hero_class, catalog, seed)
    at_level, levels = {run.hero.level: run.hero}, [run.hero.level]
    while run.room.depth < DEEPEST and not run.won and run.walk_on():
        at_level[run.hero.level] = run.hero
        levels.append(run.hero.level)
    return Delve(
        depth=run.room.depth,
        level=run.hero.level,
        first_level_room=levels.count(levels[0]) + 1,
        fight_rounds=run.fight_rounds,
        killer=run.killer,
        mirror_rounds={n: _mirror(h, mirror, catalog, seed) for n, h in at_level.items() if mirror},
    )


def _mirror_medians(delves: Sequence[Delve]) -> dict[int, float]:
    levels = sorted({level for each in delves for level in each.mirror_rounds})
    return {
        level: median(d.mirror_rounds[level] for d in delves if level in d.mirror_rounds)
        for level in levels
    }


def simulate(
    hero_class: HeroClass,
    policy: str,
    catalog: Catalog,
    runs: int,
    seed: int = 0,
    executor: Executor | None = None,
    progress: batches.Progress | None = None,
    mirror: Format | None = None,
) -> Report:
    trial = partial(delve, hero_class, policy, catalog, mirror)
    delves = batches.run(trial, runs, seed, executor, progress)
    killers = Counter(each.killer for each in delves if each.killer)
    return Report(
        runs=runs,
        median_depth=median(each.depth for each in delves),
        median_fight_rounds=median([n for each in delves for n in each.fight_rounds] or [0]),
        median_level=median(each.level for each in delves),
        median_first_level_room=median(each.first_level_room for each in delves),
        latest_first_level_room=max(each.first_level_room for each in delves),
        killers={name: count / runs for name, count in killers.most_common()},
        mirror_rounds=_mirror_medians(delves),
        depths=[each.depth for each in delves],
    )
