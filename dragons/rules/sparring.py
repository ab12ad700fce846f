"""Practice bouts in which no one can fall, to measure what a fighter does."""

from msgspec.structs import replace

from dragons.rules.damage import blow_range
from dragons.rules.fight import WAIT, Fight, Fighter, Pick, begin, legal_moves
from dragons.rules.forks import outcomes, passing
from dragons.rules.moves import ATTACKS

ENDLESS = 10**9


def bout(first: Fighter, second: Fighter) -> Fight:
    """A duel with health enough for any blow, and room for any heal."""
    return begin(
        tuple(
            replace(f, side=side, stats=replace(f.stats, health=3 * ENDLESS), health=2 * ENDLESS)
            for side, f in enumerate((first, second))
        )
    )


def expected_blow(fight: Fight, seat: int, index: int, target: int) -> float:
    """A move's average damage to a target who does not guard."""
    if index == WAIT or (move := fight.fighters[seat].moves[index]).effect not in ATTACKS:
        return 0
    least, most = blow_range(move, fight.conditions[seat], fight.conditions[target])
    return (least + most) / 2 * move.accuracy / 100


def damage_rate(fight: Fight, seat: int, index: int, target: int) -> float:
    """The same for each round that it takes: a wind-up not yet begun takes two."""
    blow = expected_blow(fight, seat, index, target)
    slow = blow and fight.fighters[seat].moves[index].effect == "windup"
    return blow / 2 if slow and fight.conditions[seat].wound_up != index else blow


def hardest_hit(fight: Fight, seat: int) -> Pick:
    """Always the most damage."""
    target = fight.foes(seat)[0]
    index = max(legal_moves(fight, seat), key=lambda i: damage_rate(fight, seat, i, target))
    return Pick(index, target)


def still_to_burn(fight: Fight, seat: int) -> int:
    """The damage that a fighter's burns and bleeds have yet to do."""
    return sum(a.amount * (a.until - fight.round + 1) for a in fight.conditions[seat].afflictions)


def pace(attacker: Fighter, target: Fighter, rounds: int) -> float:
    """The average damage a round of a fighter who hits their hardest at a target that waits."""
    fight, dealt = bout(attacker, target), 0.0
    for _ in range(rounds):
        forks = outcomes(fight, {0: hardest_hit(fight, 0), 1: Pick(WAIT)})
        dealt += _health(fight) - sum(chance * _health(after) for chance, after in forks)
        _, fight = max(forks, key=lambda fork: fork[0])
    return max(0, dealt / rounds)


def recoil(attacker: Fighter, target: Fighter) -> float:
    """What a strike costs the attacker for each point dealt: thorns, less their leech."""
    fight = bout(attacker, target)
    moves = range(len(attacker.moves))
    quick = (
        i for i in moves if attacker.moves[i].effect == "strike" and not attacker.moves[i].mana
    )
    index = max(quick, key=lambda i: damage_rate(fight, 0, i, 1), default=WAIT)
    me, foe = passing(fight, {0: Pick(index), 1: Pick(WAIT)}).conditions
    return (2 * ENDLESS - me.health) / max(1, 2 * ENDLESS - foe.health)


def _health(fight: Fight) -> int:
    return fight.conditions[1].health - 2 * ENDLESS - still_to_burn(fight, 1)
