"""What a move would do if picked now: the numbers on its button, and on a monster's intent."""

from msgspec import Struct

from dragons.rules import damage
from dragons.rules.fight import Fight, obstacle
from dragons.rules.moves import Move

Amounts = tuple[tuple[int, int, int], ...]  # (seat, least, most) for each possible target.


class Offer(Struct, frozen=True, gc=False):
    index: int
    move: Move
    amounts: Amounts
    obstacle: str
    unleash: bool
    left: int


def _amounts(fight: Fight, seat: int, move: Move) -> Amounts:
    conditions, me = fight.conditions, fight.conditions[seat]
    if move.attacks:
        return tuple((s, *damage.blow_range(move, me, conditions[s])) for s in fight.foes(seat))
    if move.effect in ("heal", "potion"):
        gains = ((s, damage.healing(move, me, conditions[s])) for s in fight.allies(seat))
        return tuple((s, gain, gain) for s, gain in gains)
    return ()


def offer(fight: Fight, seat: int, index: int, amounts: Amounts | None = None) -> Offer:
    move, me = fight.fighters[seat].moves[index], fight.conditions[seat]
    return Offer(
        index,
        move,
        _amounts(fight, seat, move) if amounts is None else amounts,
        obstacle(fight, seat, index),
        me.wound_up == index,
        move.uses and move.uses - me.used[index],
    )


class Offers:
    """The offers of one fight, round after round. Amounts seldom change, so they are kept."""

    def __init__(self) -> None:
        self.known: dict[int, tuple[object, list[Amounts]]] = {}

    def of(self, fight: Fight, seat: int) -> list[Offer]:
        situation = [
            (c.stats, c.health > 0, c.afflictions and [a.status for a in c.afflictions])
            for c in fight.conditions
        ]
        if seat not in self.known or self.known[seat][0] != situation:
            moves = fight.fighters[seat].moves
            self.known[seat] = situation, [_amounts(fight, seat, move) for move in moves]
        return [offer(fight, seat, *each) for each in enumerate(self.known[seat][1])]
