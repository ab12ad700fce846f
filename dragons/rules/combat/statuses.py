"""What the statuses that a fighter has do. Only a round being resolved calls those that write."""

from typing import Literal

from msgspec.structs import replace

from dragons.rules.combat.fight import ActiveStatus, State
from dragons.rules.effects import Status


def factor(state: State, on: Literal["dealt", "taken", "healing"]) -> float:
    product = 1.0
    for active in state.statuses:
        product *= max(0, 100 + getattr(active.status, on) * active.stacks) / 100
    return product


def give(state: State, status: Status, damage: int, barrier: int, now: int, giver: int) -> bool:
    """Add a stack and start the rounds afresh, unless the fighter is immune.

    At the most stacks, the new one takes the place of an average old one.
    """
    until, since, stacks = now + status.rounds, now, 1
    if status.immunity:
        if any(name == status.name and last >= now for name, last in state.immune):
            return False
        others = (each for each in state.immune if each[0] != status.name)
        state.immune = (*others, (status.name, until + status.immunity))
    if old := state.active(status):
        since, stacks = old.since, min(status.stacks, old.stacks + 1)
        damage += old.damage * (stacks - 1) // old.stacks
        barrier += old.barrier * (stacks - 1) // old.stacks
        remove(state, old)
    state.statuses += (ActiveStatus(status, since, until, stacks, damage, barrier, giver),)
    return True


def remove(state: State, active: ActiveStatus) -> None:
    state.statuses = tuple(each for each in state.statuses if each is not active)


def absorb(state: State, active: ActiveStatus, amount: int) -> int:
    """How much of this damage a barrier takes. One that is used up ends."""
    if amount >= active.barrier:
        remove(state, active)
        return active.barrier
    weaker = replace(active, barrier=active.barrier - amount)
    state.statuses = tuple(weaker if each is active else each for each in state.statuses)
    return amount
