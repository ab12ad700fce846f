"""What a move would do if picked now: the numbers on its button, and on a monster's intent."""

from msgspec import Struct

from dragons.rules import damage
from dragons.rules.fight import Fight, obstacle
from dragons.rules.moves import ATTACKS, Move


class Offer(Struct, frozen=True, gc=False):
    index: int
    move: Move
    amounts: tuple[tuple[int, int, int], ...]  # (seat, least, most) for each possible target.
    obstacle: str
    unleash: bool
    left: int


def offer(fight: Fight, seat: int, index: int) -> Offer:
    move, conditions = fight.fighters[seat].moves[index], fight.conditions
    me = conditions[seat]
    amounts = []
    if move.effect in ATTACKS:
        amounts = [(s, *damage.blow_range(move, me, conditions[s])) for s in fight.foes(seat)]
    elif move.effect in ("heal", "potion"):
        gains = ((s, damage.healing(move, me, conditions[s])) for s in fight.allies(seat))
        amounts = [(s, gain, gain) for s, gain in gains]
    left = move.uses - me.used[index] if move.uses else 0
    blocked = obstacle(fight, seat, index)
    return Offer(index, move, tuple(amounts), blocked, me.wound_up == index, left)
