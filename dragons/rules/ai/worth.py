"""What statuses and effects are worth, found by playing a practice bout with and without them."""

from functools import lru_cache

from msgspec.structs import replace

from dragons.rules.ai import practice
from dragons.rules.ai.dice_tree import AverageDice
from dragons.rules.combat import engine
from dragons.rules.combat.fight import ActiveStatus, Fight, Fighter, Pick, Stats, legal_moves
from dragons.rules.content import Look
from dragons.rules.effects import Effect, Status
from dragons.rules.moves import KINDS, PLAIN_DAMAGE, Move

BLOW = Move("blow", power=40)
WEAK_BLOW = Move("blow", power=15)  # A monster's, next to a hero's.
HEALTH, MANA = 160, 20
GEAR_ROUNDS = 6
SHARES_OF_HEALTH = (0.9, 0.3)  # At which gear is tried, as an effect may ask about health.


def _partner(moves: tuple[Move, ...], effects: tuple[Effect, ...] = ()) -> Fighter:
    stats = Stats(HEALTH, MANA, 0, dict.fromkeys(KINDS, PLAIN_DAMAGE), effects=effects)
    return Fighter(name="", side=0, look=Look(""), stats=stats, moves=moves)


def _in_turn(fight: Fight, seat: int, turn: int) -> Pick:
    options = legal_moves(fight, seat)
    unleashed = [index for index in options if index == fight.states[seat].wound_up]
    return Pick(unleashed[0] if unleashed else options[turn % len(options)])


def _losses(fight: Fight, rounds: int) -> tuple[int, int]:
    """What each loses when both take their open moves in turn."""
    dice, before = AverageDice(), [state.health for state in fight.states]
    for turn in range(rounds):
        if not fight.outcome:
            fight, _ = engine.play(fight, {s: _in_turn(fight, s, turn) for s in (0, 1)}, dice)
    return before[0] - practice.net_health(fight, 0), before[1] - practice.net_health(fight, 1)


def _with_first(fight: Fight, **changes: object) -> Fight:
    return replace(fight, states=(replace(fight.states[0], **changes), fight.states[1]))


@lru_cache(maxsize=1024)
def hindrance(status: Status, stacks: int = 1, rounds: int = 1) -> float:
    """The share of each round that a status costs its bearer."""
    bout = practice.bout(_partner((BLOW,)), _partner((BLOW,)))
    bout = _with_first(bout, statuses=(ActiveStatus(status, 0, rounds, stacks),))
    taken, dealt = _losses(replace(bout, has_effects=True), rounds)
    return (taken - dealt) / (BLOW.power * rounds)


def rounds_lost(fight: Fight, seat: int, life: float) -> float:
    """What its statuses cost a fighter with this many rounds to live. A blessing is below 0.

    The damage that they hold, and what they absorb, is counted by `practice.net_health` instead.
    """
    lost = 0.0
    for active in fight.states[seat].statuses:
        if (left := active.until - fight.round + 1) > 0:
            each = hindrance(active.status, active.stacks, min(left, practice.HORIZON))
            lost += each * min(life, left)
    return lost


@lru_cache(maxsize=1024)
def advantage(effects: tuple[Effect, ...], moves: tuple[Move, ...]) -> float:
    """How many times as much a hero deals for each wound, with these effects and the moves' own."""
    rates, plain = [], tuple(replace(move, effects=()) for move in moves)
    for hero in (_partner(moves, effects), _partner(plain)):
        bout, taken, dealt = practice.bout(hero, _partner((WEAK_BLOW,))), 0, 0
        for share in SHARES_OF_HEALTH:
            health = int(bout.states[0].stats.health * share)
            losses = _losses(_with_first(bout, health=health), GEAR_ROUNDS)
            taken, dealt = taken + losses[0], dealt + losses[1]
        rates.append(max(1, dealt) / max(WEAK_BLOW.power, taken))
    return rates[0] / rates[1]
