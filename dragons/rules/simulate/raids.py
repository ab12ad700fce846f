"""Raids by parties drawn from a roster of heroes."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from statistics import fmean, median

from msgspec import Struct

from dragons.rules.combat import engine
from dragons.rules.combat.fight import Outcome
from dragons.rules.content import Catalog, Monster
from dragons.rules.dice import QuickDice
from dragons.rules.heroes.hero import Hero
from dragons.rules.raids import raid_fighters
from dragons.rules.simulate import batches, teamwork
from dragons.rules.simulate.duels import margin
from dragons.rules.simulate.playing import play_out

POLICIES = {"cooperate": teamwork.cooperate, "attack": teamwork.attack_only}


class Plan(Struct, frozen=True):
    """Each raid draws its heroes from `roster`, and its elder from `elders`."""

    roster: Sequence[Hero]
    size: int
    elders: Sequence[Monster]
    policy: str
    sampled: bool = False  # The roster is some veterans of many, and not every new hero.


class Raid(Struct, frozen=True):
    elder: str
    won: bool
    rounds: int
    fallen: int


class Report(Struct, frozen=True):
    battles: int
    wins: float
    margin: float
    median_rounds: float
    mean_fallen: float
    wins_by_elder: dict[str, float]


def raid(plan: Plan, catalog: Catalog, seed: str) -> Raid:
    dice, seat = QuickDice(seed), plan.size
    heroes, elder = dice.choices(plan.roster, k=plan.size), dice.choice(plan.elders)
    fight = engine.begin(raid_fighters(heroes, elder, catalog), forgiving=True)
    party = POLICIES[plan.policy]
    fight = play_out(fight, lambda now, intents, _: party(now, seat, intents[seat]), dice).end
    fallen = plan.size - len(fight.alive(0))
    return Raid(elder.name, fight.outcome == Outcome("knockout", 0), fight.round - 1, fallen)


def simulate(
    plan: Plan,
    catalog: Catalog,
    battles: int,
    seed: int = 0,
    executor: Executor | None = None,
    progress: batches.Progress | None = None,
) -> Report:
    raids = batches.run(partial(raid, plan, catalog), battles, seed, executor, progress)
    wins = fmean(each.won for each in raids)
    return Report(
        battles=battles,
        wins=wins,
        margin=margin(wins, battles, len(plan.roster) if plan.sampled else 0),
        median_rounds=median(each.rounds for each in raids),
        mean_fallen=fmean(each.fallen for each in raids),
        wins_by_elder={
            name: fmean(each.won for each in raids if each.elder == name)
            for name in sorted({each.elder for each in raids})
        },
    )
