"""What a move would do if picked now: the numbers on its button, and on a monster's intent."""

from collections.abc import Iterable

from msgspec import Struct

from dragons.rules.combat import damage
from dragons.rules.combat.actions import boost
from dragons.rules.combat.conditions import Occasion
from dragons.rules.combat.fight import Fight, Stats, obstacles
from dragons.rules.combat.round import D100, is_due, listed
from dragons.rules.moves import PLAIN_DAMAGE, Move

SITUATIONS = 12  # The most whose amounts one battle keeps.
Amounts = tuple[tuple[int, int, int], ...]  # (seat, least, most) for each possible target.


class Preview(Struct, frozen=True, gc=False):
    index: int
    move: Move
    amounts: Amounts
    obstacle: str
    unleash: bool
    left: int
    might: float  # By which the move's effects are worded.


def blow_range(fight: Fight, seat: int, move: Move, target: int) -> tuple[int, int]:
    """The least and the most that a hit deals, as things stand, before a guard or a barrier."""
    me, foe, rules, low, high = fight.states[seat], fight.states[target], fight.rules, 1.0, 1.0
    if fight.has_effects:
        sides = ("attack", seat, target, move), ("defend", target, seat, None)
        for moment, owner, other, using in sides:
            for effect in listed(moment, fight.states[owner], using):
                if is_due(effect, Occasion(fight, owner, other, move=move)):
                    factors = (boost(effect),) if effect.chance >= D100 else (boost(effect), 1)
                    low, high = low * min(factors), high * max(factors)
    least = damage.blow(rules, move, me, foe, rules.armor_least, low)
    if low == high and not damage.meets_armor(move, foe.stats):
        return least, least
    return least, damage.blow(rules, move, me, foe, rules.armor_most, high)


def _amounts(fight: Fight, seat: int, move: Move) -> Amounts:
    states, me = fight.states, fight.states[seat]
    if move.attacks:
        return tuple([(s, *blow_range(fight, seat, move, s)) for s in fight.foes(seat)])
    if move.stance in ("heal", "potion") and move.power:
        gains = ((s, damage.healing(move, me, states[s])) for s in fight.allies(seat))
        return tuple((s, gain, gain) for s, gain in gains)
    return ()


def _previews(fight: Fight, seat: int, amounts: Iterable[tuple[int, Amounts]]) -> list[Preview]:
    """Those of the moves at these indexes."""
    moves, me, why = fight.fighters[seat].moves, fight.states[seat], obstacles(fight, seat)
    might, made = me.stats.might if fight.has_effects else PLAIN_DAMAGE, []
    for index, numbers in amounts:
        move = moves[index]
        left = move.uses and move.uses - me.used[index]
        made.append(Preview(index, move, numbers, why[index], me.wound_up == index, left, might))
    return made


def preview(fight: Fight, seat: int, index: int) -> Preview:
    amounts = _amounts(fight, seat, fight.fighters[seat].moves[index])
    return _previews(fight, seat, [(index, amounts)])[0]


class Previews:
    """The previews of one fight, round after round. Amounts seldom change, so they are kept."""

    def __init__(self) -> None:
        self.fight: Fight | None = None
        self.stats: list[Stats] = []
        self.situation: object = None
        self.amounts: dict[tuple[int, object], list[Amounts]] = {}
        self.made: dict[int, list[Preview]] = {}  # A screen is drawn again after each pick.

    def of(self, fight: Fight, seat: int) -> list[Preview]:
        if fight is not self.fight:
            self._turn_to(fight)
        if seat not in self.made:
            if (key := (seat, self.situation)) not in self.amounts:
                self.amounts[key] = [_amounts(fight, seat, m) for m in fight.fighters[seat].moves]
            self.made[seat] = _previews(fight, seat, enumerate(self.amounts[key]))
        return self.made[seat]

    def _turn_to(self, fight: Fight) -> None:
        stats = [state.stats for state in fight.states]
        # An effect's condition may look at anything.
        if fight.has_effects or stats != self.stats or len(self.amounts) > SITUATIONS:
            self.amounts = {}
        self.fight, self.stats, self.made = fight, stats, {}
        self.situation = tuple(
            [(s.health > 0, *[(a.status, a.stacks) for a in s.statuses]) for s in fight.states]
        )
