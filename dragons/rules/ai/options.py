"""What a fighter can pick, apart from how anyone's health stands."""

from typing import NamedTuple

from msgspec.structs import replace

from dragons.rules.ai.practice import damage_rate
from dragons.rules.combat.fight import WAIT, Fight, legal_moves

CORE = 6


class Options(NamedTuple):
    moves: tuple[int, ...]
    wound_up: int | None = None

    def within(self, core: frozenset[int]) -> "Options":
        kept = (index for index in self.moves if index in core or index == self.wound_up)
        return Options(tuple(kept) or (WAIT,), self.wound_up)


class Outlook(NamedTuple):
    """A fighter's options now, and a round later if they spend nothing."""

    now: Options
    later: Options


def options_of(fight: Fight, seat: int) -> Options:
    return Options(tuple(legal_moves(fight, seat)), fight.states[seat].wound_up)


def outlook_of(fight: Fight, seat: int, core: frozenset[int]) -> Outlook:
    me = fight.states[seat]
    mana = min(me.stats.mana, me.mana + me.stats.regain)
    lasting = tuple([active for active in me.statuses if active.until > fight.round])
    rested = replace(me, wound_up=None, mana=mana, statuses=lasting)
    later = replace(fight, round=fight.round + 1, states=(rested, rested))
    return Outlook(options_of(fight, seat).within(core), options_of(later, seat).within(core))


def core_moves(fight: Fight, seat: int) -> frozenset[int]:
    """The best move for each job, so that a long list of moves does not multiply the options."""
    moves = fight.fighters[seat].moves
    ranked = sorted(
        range(len(moves)),
        key=lambda index: (damage_rate(fight, seat, index, 1 - seat), moves[index].power),
        reverse=True,
    )
    best: dict[object, int] = {}
    for index in ranked:
        move = moves[index]
        always_ready = move.stance == "strike" and not (move.mana or move.cooldown)
        best.setdefault((move.stance, move.interrupts, always_ready, move.effects), index)
    jobs = [index for index in best.values() if moves[index].stance != "heal"]
    return frozenset(list(dict.fromkeys(jobs + ranked))[:CORE])
