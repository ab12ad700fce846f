"""What any party changes in a fight: the moves lent to its heroes, and the size of its foes."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from dragons.rules.combat.fight import Fighter
from dragons.rules.moves import KINDS, PLAIN_DAMAGE, Move

USUAL_BULK = 85  # The health against which the catalog gives a lent heal's power.


def times(move: Move, factor: float) -> Move:
    return replace(move, power=max(1, round(move.power * factor)))


class Scale(NamedTuple):
    """The factors on a monster that meets a party of some size."""

    health: float  # For each hero.
    focus: float  # Its blows at one hero.
    sweep: float  # Its blows at all of them.

    def moves(self, moves: Sequence[Move]) -> tuple[Move, ...]:
        return tuple(
            times(move, self.sweep if move.area else self.focus) if move.attacks else move
            for move in moves
        )


def lent(moves: Sequence[Move], hero: Fighter, party: Sequence[Fighter]) -> tuple[Move, ...]:
    """A party's moves use a hero's best kind of damage, and heal in step with its health."""
    kind = max(KINDS, key=hero.stats.damage.__getitem__)
    health = fmean(fighter.stats.health for fighter in party)
    healing = health / USUAL_BULK * PLAIN_DAMAGE / max(1, hero.stats.damage[kind])
    return tuple(
        times(replace(move, kind=kind), healing if move.stance == "heal" else 1) for move in moves
    )
