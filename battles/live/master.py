"""The Dragon Master's picks, worked out in another process."""

import asyncio
from concurrent.futures import BrokenExecutor, Executor
from functools import cache, partial

from battles.match import Match
from battles.modes.spars import CLASSIC
from dragons import workers
from dragons.rules.ai import choose
from dragons.rules.combat.fight import Pick
from dragons.rules.dice import SeededDice
from dragons.rules.refusal import Refused

SEAT = 1


@cache
def _pool() -> Executor:
    return workers.pool(1, urgent=True)


def question(match: Match) -> "partial[Pick]":
    """All that the Dragon Master is told: the fight as it stands, and the rounds played."""
    whim = SeededDice(match.battle.seed, f"{match.fight.round}/mind").roll(2**32, "whim")
    return partial(choose, match.setup.difficulty, match.fight, SEAT, tuple(match.history), whim)


async def pick(match: Match) -> Pick:
    if match.setup.difficulty == CLASSIC:
        return question(match)()
    try:
        return await asyncio.wrap_future(_pool().submit(question(match)))
    except BrokenExecutor:
        _pool.cache_clear()
        raise Refused("The Dragon Master lost his train of thought. Pick again.") from None
