"""How much a blow hurts. The round and the move buttons both ask here."""

from dragons.rules.fight import Condition, Stats
from dragons.rules.moves import PHYSICAL, Move

ARMOR_ROLLS = range(25, 41)  # The percentage of a blow that gets through full protection.
MAX_RESISTANCE = 75
FEINT_FACTOR = 3
RIPOSTE_SHARE = 0.5
CHILL_FACTOR = 0.7
SHOCK_FACTOR = 1.3
BLEED_HEALING = 0.5
LINGERING_SHARE = 0.25  # Of the blow that caused a burn or a bleed, each round.
STATUS_ROUNDS = 2


def rounded(amount: float) -> int:
    """To the nearest whole number, halves up, and at least 1."""
    return int(amount + 0.5) or 1


def hits(accuracy: int, d100: int) -> bool:
    return accuracy >= d100


def force(move: Move, stats: Stats) -> int:
    """What the move deals, or heals, with nothing in its way."""
    return rounded(move.power * stats.damage[move.kind] / 10)


def meets_armor(move: Move, stats: Stats) -> bool:
    return stats.protection > 0 and move.kind in PHYSICAL


def through_armor(protection: float, armor_roll: int) -> float:
    """The share of physical damage that is taken."""
    return 1 - min(1, protection) * (1 - armor_roll / 100)


def blow(move: Move, attacker: Condition, target: Condition, armor_roll: int) -> int:
    """The damage of a hit on a target who does not guard."""
    amount: float = force(move, attacker.stats)
    if attacker.suffers("chill"):
        amount *= CHILL_FACTOR
    if target.suffers("shock"):
        amount *= SHOCK_FACTOR
    if meets_armor(move, target.stats):
        amount *= through_armor(target.stats.protection, armor_roll)
    elif resistance := target.stats.resistance.get(move.kind):
        amount *= 1 - min(MAX_RESISTANCE, resistance) / 100
    return rounded(amount)


def blow_range(move: Move, attacker: Condition, target: Condition) -> tuple[int, int]:
    least = blow(move, attacker, target, ARMOR_ROLLS[0])
    if not meets_armor(move, target.stats):
        return least, least
    return least, blow(move, attacker, target, ARMOR_ROLLS[-1])


def against_guard(move: Move, amount: int, guard: int) -> int:
    """A guard blocks its share of anything but a feint, which punishes it."""
    if move.effect == "feint":
        return amount * FEINT_FACTOR
    return rounded(amount * max(0, 100 - guard) / 100)


def share_of(full: int, percent: int) -> int:
    return rounded(full * percent / 100) if percent else 0


def healing(move: Move, healer: Condition, patient: Condition) -> int:
    """What a heal or a potion gives, before the limit of full health."""
    if move.effect == "potion":
        return share_of(patient.stats.health, move.power)
    amount = force(move, healer.stats)
    return rounded(amount * BLEED_HEALING) if patient.suffers("bleed") else amount
