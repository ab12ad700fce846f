"""Whole runs of the dungeon, played by a policy with the game's own rules."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from statistics import fmean, median

from msgspec import Struct
from msgspec.structs import replace

from dragons.rules.combat.fighters import duellist
from dragons.rules.content import Catalog, Format, HeroClass, offered
from dragons.rules.dice import QuickDice
from dragons.rules.dungeon.journey import Journey
from dragons.rules.dungeon.terms import new_journey
from dragons.rules.heroes import relics
from dragons.rules.heroes.hero import Hero
from dragons.rules.simulate import batches, duels
from dragons.rules.simulate.careful import Careful, Greedy
from dragons.rules.simulate.expedition import Expedition
from dragons.rules.simulate.reckless import Reckless

POLICIES: dict[str, Callable[..., Expedition]] = {
    "random": Reckless,
    "greedy": Greedy,
    "careful": Careful,
}
BATCH = 5
DEEPEST = 300  # Where a run is stopped, for a catalog in which nothing can kill.


class Plan(Struct, frozen=True):
    hero_class: HeroClass
    policy: str = "careful"
    difficulty: int = 0
    build: str = ""  # The one to steer for.
    twist: int = 0
    mirror: Format | None = None  # In which the hero duels an equal at each level.
    party: int = 1  # The others' classes are drawn for each run.


class Delve(Struct, frozen=True):
    won: bool
    build: str
    picks: int
    plain_turns: list[bool]  # After the first region: whether each was a starting move as it came.
    alike_doors: list[bool]  # For each junction.
    depth: int
    level: int
    first_level_room: int  # The depth at which a level was first gained; past the end if never.
    fight_rounds: list[int]
    killer: str
    mirror_rounds: dict[int, int]  # For each level, the length of a duel against an equal.


class Report(Struct, frozen=True):
    runs: int
    wins: float
    margin: float
    starting_move_share: float
    alike_doors: float
    median_picks: float
    builds: dict[str, float]  # Shares of the runs, by the build that each ended with.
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


def _picks(hero: Hero, catalog: Catalog) -> int:
    """Curses, and the spells that everyone is given, are no one's choice."""
    given = [item.teaches for item in catalog.items.values() if item.supplied]
    spells = sum(spell not in given for spell in hero.spells)
    return len(relics.held(hero, curses=False)) + spells + len(hero.upgrades) + len(hero.perks)


def _set_out(plan: Plan, catalog: Catalog, seed: str, journey: Journey) -> Expedition:
    """The plan's own hero, at the head of any party."""
    policy = POLICIES[plan.policy]
    if plan.party == 1:
        return policy(plan.hero_class, catalog, seed, journey, plan.build)
    friends = QuickDice(seed).choices(offered(catalog.classes), k=plan.party - 1)
    party = [
        policy(each, catalog, seed, replace(journey, member=n), plan.build if n == 1 else "")
        for n, each in enumerate((plan.hero_class, *friends), 1)
    ]
    for member in party:
        member.party = party
    return party[0]


def delve(plan: Plan, catalog: Catalog, seed: str) -> Delve:
    journey, mirror = new_journey(catalog, plan.difficulty, plan.twist), plan.mirror
    run = _set_out(plan, catalog, seed, journey)
    at_level, levels = {run.hero.level: run.hero}, [run.hero.level]
    while run.room.depth < DEEPEST and not run.won and run.walk_on():
        at_level[run.hero.level] = run.hero
        levels.append(run.hero.level)
    return Delve(
        won=run.won,
        build=run.hero.build,
        picks=_picks(run.hero, catalog),
        plain_turns=[
            move in plan.hero_class.moves for at, move in run.turns if at > run.catalog.region_rooms
        ],
        alike_doors=[len(set(kinds)) == 1 for kinds in run.junctions],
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
    plan: Plan,
    catalog: Catalog,
    runs: int,
    seed: int = 0,
    executor: Executor | None = None,
    progress: batches.Progress | None = None,
) -> Report:
    delves = batches.run(partial(delve, plan, catalog), runs, seed, executor, progress, BATCH)
    wins, builds = fmean(each.won for each in delves), Counter(each.build for each in delves)
    killers = Counter(each.killer for each in delves if each.killer)
    return Report(
        runs=runs,
        wins=wins,
        margin=duels.margin(wins, runs),
        starting_move_share=fmean([n for each in delves for n in each.plain_turns] or [0]),
        alike_doors=fmean([n for each in delves for n in each.alike_doors] or [0]),
        median_picks=median(each.picks for each in delves),
        builds={name: count / runs for name, count in builds.most_common() if name},
        median_depth=median(each.depth for each in delves),
        median_fight_rounds=median([n for each in delves for n in each.fight_rounds] or [0]),
        median_level=median(each.level for each in delves),
        median_first_level_room=median(each.first_level_room for each in delves),
        latest_first_level_room=max(each.first_level_room for each in delves),
        killers={name: count / runs for name, count in killers.most_common()},
        mirror_rounds=_mirror_medians(delves),
        depths=[each.depth for each in delves],
    )
