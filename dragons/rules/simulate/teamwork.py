"""How a party that works together answers an elder's intent."""

from collections.abc import Callable

from dragons.rules.ai import practice
from dragons.rules.ai.teamplay import WORTH_MENDING
from dragons.rules.combat.fight import Fight, Pick, legal_moves, move_of, targets
from dragons.rules.moves import Move

WORTH_A_SHIELD = 0.3  # A blow of this share of what its target has left.


def attack_only(fight: Fight, elder: int, intent: Pick) -> dict[int, Pick]:
    return {seat: practice.hardest_hit(fight, seat) for seat in fight.foes(elder)}


def cooperate(fight: Fight, elder: int, intent: Pick) -> dict[int, Pick]:
    """Interrupt a wind-up, shield the target of a heavy blow, mend the hurt, and else attack."""
    picks, states = attack_only(fight, elder, intent), fight.states
    free = sorted(picks, key=lambda s: practice.damage_rate(fight, s, picks[s].move, elder))

    def volunteer(target: int, suits: Callable[[Move], bool]) -> Move | None:
        """Of those who can, the hero whose attack is missed least."""
        for seat in free:
            moves = fight.fighters[seat].moves
            if options := [i for i in legal_moves(fight, seat) if i >= 0 and suits(moves[i])]:
                index = max(options, key=lambda i: (moves[i].accuracy, moves[i].power))
                picks[seat] = Pick(index, target)
                free.remove(seat)
                return moves[index]
        return None

    threat = move_of(fight, elder, intent)
    unleashed = states[elder].wound_up == intent.move
    stopped = unleashed and volunteer(elder, lambda move: move.interrupts)
    if not stopped and (unleashed or threat.stance == "strike"):
        for seat in targets(fight, elder, threat, intent.target):
            blow = practice.expected_blow(fight, elder, intent.move, seat)
            if blow >= WORTH_A_SHIELD * states[seat].health:
                volunteer(seat, lambda move: move.stance == "guard")
    weakest = fight.weakest(list(picks))
    if states[weakest].health <= WORTH_MENDING * states[weakest].stats.health:
        volunteer(weakest, lambda move: move.stance == "heal" and not move.mana)
    return picks
