"""How much a blow hurts. The round and the move buttons both ask here."""

from dragons.rules.amounts import rounded, share_of
from dragons.rules.combat import statuses
from dragons.rules.combat.fight import Rules, State, Stats
from dragons.rules.moves import PHYSICAL, Move


def force(move: Move, stats: Stats) -> int:
    """What the move deals, or heals, with nothing in its way."""
    return rounded(move.power * stats.damage[move.kind] / 10)


def meets_armor(move: Move, stats: Stats) -> bool:
    return stats.protection > 0 and move.kind in PHYSICAL


def through_armor(protection: float, armor_roll: int) -> float:
    """The share of physical damage that is taken."""
    return 1 - min(1, protection) * (1 - armor_roll / 100)


def blow(
    rules: Rules, move: Move, attacker: State, target: State, armor_roll: int, boost: float = 1
) -> int:
    """The damage of a hit on a target who does not guard."""
    amount = force(move, attacker.stats) * boost
    if attacker.statuses:
        amount *= statuses.factor(attacker, "dealt")
    if target.statuses:
        amount *= statuses.factor(target, "taken")
    if meets_armor(move, target.stats):
        amount *= through_armor(target.stats.protection, armor_roll)
    elif resistance := target.stats.resistance.get(move.kind):
        amount *= 1 - min(rules.most_resistance, resistance) / 100
    return rounded(amount)


def against_guard(rules: Rules, move: Move, amount: int, guard: int) -> int:
    """A guard blocks its share of anything but a feint, which punishes it."""
    if move.stance == "feint":
        return amount * rules.feint
    return rounded(amount * max(0, 100 - guard) / 100)


def healed(amount: int, patient: State) -> int:
    """What a patient's statuses leave of a heal."""
    factor = statuses.factor(patient, "healing")
    return rounded(amount * factor) if factor else 0


def healing(move: Move, healer: State, patient: State) -> int:
    """What a heal or a potion gives, before the limit of full health."""
    if move.stance == "potion":
        return share_of(patient.stats.health, move.power)
    return healed(force(move, healer.stats), patient)
