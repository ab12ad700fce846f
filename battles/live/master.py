"""The Dragon Master's picks, worked out in another process."""

import asyncio
from concurrent.futures import BrokenExecutor, Executor, Future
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


def _ask(asked: "partial[Pick]") -> Future[Pick]:
    """A worker that has died is replaced."""
    try:
        return _pool().submit(asked)
    except BrokenExecutor:
        _pool.cache_clear()
        return _pool().submit(asked)


class Mind:
    """He thinks while the player does, so his pick is there when theirs comes."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.thought: tuple[int, Future[Pick]] | None = None  # With its round.

    def think(self) -> None:
        match = self.match
        if match.setup.difficulty in ("", CLASSIC) or match.over:
            return
        if not self.thought or self.thought[0] != match.fight.round:
            self.thought = match.fight.round, _ask(question(match))

    async def pick(self) -> Pick:
        self.think()
        if not self.thought:
            return question(self.match)()
        try:
            return await asyncio.shield(asyncio.wrap_future(self.thought[1]))
        except BrokenExecutor:
            self.thought = None
            raise Refused("The Dragon Master lost his train of thought. Pick again.") from None
