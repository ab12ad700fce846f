"""What a move would do if picked now: the numbers on its button, and on a monster's intent."""

from collections.abc import Sequence

from msgspec import Struct

from dragons.rules.combat import damage
from dragons.rules.combat.actions import boost
from dragons.rules.combat.conditions import Occasion
from dragons.rules.combat.fight import Fight, Fighter, Stats, effects_of, obstacles
from dragons.rules.combat.moments import effects_at, is_due
from dragons.rules.dice import D100
from dragons.rules.moves import PLAIN_DAMAGE, Move

BEFORE_A_BLOW = ("attack", "defend")
SITUATIONS = 24  # The most whose amounts one battle keeps.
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
            for effect in effects_at(moment, fight.states[owner], using):
                if is_due(effect, Occasion(fight, owner, other, move=move)):
                    factors = (boost(effect),) if effect.chance >= D100 else (boost(effect), 1)
                    low, high = low * min(factors), high * max(factors)
    least = damage.blow(rules, move, me, foe, rules.armor_least, low)
    if low == high and not damage.meets_armor(move, foe.stats):
        return least, least
    return least, damage.blow(rules, move, me, foe, rules.armor_most, high)


def repeats(fight: Fight, seat: int, move: Move) -> int:
    """How many more times, as things stand, the fighter's own effects are sure to strike."""
    if not (fight.has_effects and move.attacks):
        return 0
    effects = effects_at("use", fight.states[seat], None)
    sure = (effect for effect in effects if effect.action == "repeat" and effect.chance >= D100)
    occasion = Occasion(fight, seat, fight.foes(seat)[0], move=move)
    return sum(effect.amount for effect in sure if is_due(effect, occasion))


def _amounts(fight: Fight, seat: int, move: Move) -> Amounts:
    states, me = fight.states, fight.states[seat]
    if move.attacks:
        return tuple([(s, *blow_range(fight, seat, move, s)) for s in fight.foes(seat)])
    if move.stance in ("heal", "potion") and move.power:
        gains = ((s, damage.healing(move, me, states[s])) for s in fight.allies(seat))
        return tuple((s, gain, gain) for s, gain in gains)
    return ()


class Options(Struct, frozen=True, gc=False):
    """All that a fighter's previews follow from. Fights keep meeting the same ones."""

    moves: tuple[Move, ...]
    amounts: tuple[Amounts, ...]
    obstacles: tuple[str, ...]
    wound_up: int | None
    left: tuple[int, ...]  # Empty if no move has a limit.
    might: float

    def preview(self, index: int) -> Preview:
        left, unleash = self.left[index] if self.left else 0, self.wound_up == index
        numbers, why = self.amounts[index], self.obstacles[index]
        return Preview(index, self.moves[index], numbers, why, unleash, left, self.might)


class Previews:
    """The options of one fight, round after round. Amounts seldom change, so they are kept."""

    def __init__(self, fighters: Sequence[Fighter]) -> None:
        self.limited = [any(move.uses for move in each.moves) for each in fighters]
        # The condition of an effect that boosts a blow may look at anything.
        self.boosted = any(effect.when in BEFORE_A_BLOW for effect in effects_of(fighters))
        self.fight: Fight | None = None
        self.stats: list[Stats] = []
        self.amounts: dict[object, dict[int, tuple[Amounts, ...]]] = {}  # By situation and seat.
        self.now: dict[int, tuple[Amounts, ...]] = {}
        self.made: dict[int, Options] = {}  # A screen is drawn again after each pick.

    def of(self, fight: Fight, seat: int) -> Options:
        if fight is not self.fight:
            self._turn_to(fight)
        if seat not in self.made:
            moves, me = fight.fighters[seat].moves, fight.states[seat]
            if seat not in self.now:
                self.now[seat] = tuple([_amounts(fight, seat, move) for move in moves])
            uses = zip(moves, me.used, strict=True) if self.limited[seat] else None
            self.made[seat] = Options(
                moves,
                self.now[seat],
                tuple(obstacles(fight, seat)),
                me.wound_up,
                tuple([move.uses and move.uses - used for move, used in uses]) if uses else (),
                me.stats.might if fight.has_effects else PLAIN_DAMAGE,
            )
        return self.made[seat]

    def _turn_to(self, fight: Fight) -> None:
        stats, situation = [], list[object]()
        for state in fight.states:
            stats.append(state.stats)
            situation.append(state.health > 0)
            for active in state.statuses:
                situation.append((active.status, active.stacks))
        if self.boosted or stats != self.stats or len(self.amounts) > SITUATIONS:
            self.amounts = {}
        self.fight, self.stats, self.made = fight, stats, {}
        self.now = self.amounts.setdefault(tuple(situation), {})
