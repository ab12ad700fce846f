"""What a fighter can pick, apart from how anyone's health stands."""

from typing import NamedTuple

from msgspec.structs import replace

from dragons.rules.fight import WAIT, Fight, legal_moves
from dragons.rules.sparring import damage_rate

CORE = 6


class Stance(NamedTuple):
    moves: tuple[int, ...]
    wound_up: int | None = None

    def within(self, core: frozenset[int]) -> "Stance":
        kept = (index for index in self.moves if index in core or index == self.wound_up)
        return Stance(tuple(kept) or (WAIT,), self.wound_up)


class Outlook(NamedTuple):
    """A fighter's stance now, and a round later if they spend nothing."""

    now: Stance
    later: Stance


def stance_of(fight: Fight, seat: int) -> Stance:
    return Stance(tuple(legal_moves(fight, seat)), fight.conditions[seat].wound_up)


def outlook_of(fight: Fight, seat: int, core: frozenset[int]) -> Outlook:
    me = fight.conditions[seat]
    rested = replace(me, wound_up=None, mana=min(me.stats.mana, me.mana + me.stats.regain))
    later = replace(fight, round=fight.round + 1, conditions=(rested, rested))
    return Outlook(stance_of(fight, seat).within(core), stance_of(later, seat).within(core))


def core_moves(fight: Fight, seat: int) -> frozenset[int]:
    """The best move for each job, so that a long list of moves does not multiply the stances."""
    moves = fight.fighters[seat].moves
    ranked = sorted(
        range(len(moves)),
        key=lambda index: (damage_rate(fight, seat, index, 1 - seat), moves[index].power),
        reverse=True,
    )
    best: dict[object, int] = {}
    for index in ranked:
        move = moves[index]
        always_ready = move.effect == "strike" and not (move.mana or move.cooldown)
        best.setdefault((move.effect, move.interrupts, always_ready), index)
    jobs = [index for index in best.values() if moves[index].effect != "heal"]
    return frozenset(list(dict.fromkeys(jobs + ranked))[:CORE])
