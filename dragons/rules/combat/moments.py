"""The moments of a fight at which effects act, and which effects are due at one."""

from typing import NamedTuple

from msgspec.structs import replace

from dragons.rules.combat.conditions import Occasion, holds
from dragons.rules.combat.fight import State
from dragons.rules.effects import Effect, Status
from dragons.rules.moves import ATTACKS, Move, Stance


class Moment(NamedTuple):
    words: str  # Filled in by `words.sentences`.
    # What an effect can draw on then: a foe, an ally, an amount, a move, that the move is the
    # owner's own, or a blow whose damage is still to be worked out.
    has: tuple[str, ...] = ()
    amount: str = ""  # What its amount is, in words.
    stances: tuple[Stance, ...] = ()  # The only moves of one's own with which it can come.


_ATTACKING = ("foe", "move", "own_move")
MOMENTS = {
    "start": Moment("when a fight begins"),
    "use": Moment("after {your} move", _ATTACKING),
    "attack": Moment("when {you} attack{s}", ("foe", "move", "blow"), stances=ATTACKS),
    "defend": Moment("when {you} {are} attacked", ("foe", "move", "blow")),
    "hit": Moment("when {you} hit{s}", (*_ATTACKING, "amount"), "the damage dealt", ATTACKS),
    "miss": Moment("when {you} miss{es}", _ATTACKING, stances=ATTACKS),
    "struck": Moment("when {you} {are} hit", ("foe", "move", "amount"), "the damage taken"),
    "block": Moment(
        "when {you} block{s}", ("foe", "move", "amount"), "the damage blocked", ("guard",)
    ),
    "healed": Moment("when {you} {are} healed", ("amount",), "the healing"),
    "inflict": Moment("when {you} give{s} a foe a status", ("foe",)),
    "windup": Moment("when {you} wind{s} up", stances=("windup",)),
    "interrupt": Moment("when {you} interrupt{s} a wind-up", ("foe",)),
    "help": Moment("when {you} guard{s}, heal{s} or raise{s} an ally", ("ally",)),
    "ally_falls": Moment("when an ally falls"),
    "foe_falls": Moment("when a foe falls", ("foe", "amount"), "its last wound"),
    "fall": Moment("when {you} fall{s}", ("amount",), "the last wound"),
    "round_end": Moment("at the end of each round"),
}


def effects_at(moment: str, me: State, using: Move | None) -> dict[Effect, int]:
    """A fighter's effects for a moment, with their stacks. Two of a kind count once."""
    found = {}
    for effect in me.stats.effects + using.effects if using else me.stats.effects:
        if effect.when == moment:
            found[effect] = 1
    for active in me.statuses:
        for effect in active.status.effects:
            if effect.when == moment:
                found[_of_status(effect, active.status)] = active.stacks
    return found


def _of_status(effect: Effect, status: Status) -> Effect:
    """A value cannot hold itself, so a status that spreads names a copy without effects."""
    spreads = effect.status and effect.status.name == status.name
    return replace(effect, source=status.name, status=status if spreads else effect.status)


def is_due(effect: Effect, occasion: Occasion) -> bool:
    spent = effect.limit and occasion.me.spent.count(effect.key) >= effect.limit
    return not spent and holds(effect, occasion)
