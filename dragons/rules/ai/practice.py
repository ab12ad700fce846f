"""Practice bouts in which no one can fall, to measure what a fighter does."""

from msgspec.structs import replace

from dragons.rules.ai.dice_tree import outcomes, passing
from dragons.rules.combat import engine
from dragons.rules.combat.fight import WAIT, Fight, Fighter, Pick, State, legal_moves
from dragons.rules.combat.previews import blow_range

ENDLESS = 10**9
HORIZON = 4  # A status that lasts longer is judged by this many rounds.


def _endless(state: State) -> State:
    """With health enough for any blow, and room for any heal."""
    return replace(state, stats=replace(state.stats, health=3 * ENDLESS), health=2 * ENDLESS)


def bout(first: Fighter, second: Fighter) -> Fight:
    fight = engine.begin((replace(first, side=0), replace(second, side=1)))
    return replace(fight, states=tuple(map(_endless, fight.states)))


def net_health(fight: Fight, seat: int) -> int:
    """A fighter's health and barriers, less the damage that their statuses have yet to do."""
    state = fight.states[seat]
    total = state.health
    for active in state.statuses:
        total += active.barrier - active.damage * min(HORIZON, active.until - fight.round + 1)
    return total


def expected_blow(fight: Fight, seat: int, index: int, target: int) -> float:
    """A move's average damage to a target who does not guard."""
    if index == WAIT or not (move := fight.fighters[seat].moves[index]).attacks:
        return 0
    if move.effects:
        states = list(fight.states)
        states[seat] = replace(states[seat], wound_up=index)
        states[target] = replace(states[target], health=ENDLESS)
        branches = outcomes(replace(fight, states=tuple(states)), {seat: Pick(index, target)})
        return sum(chance * max(0, ENDLESS - f.states[target].health) for chance, f in branches)
    least, most = blow_range(fight, seat, move, target)
    return (least + most) / 2 * move.accuracy / 100


def damage_rate(fight: Fight, seat: int, index: int, target: int) -> float:
    """The same for each round that it takes: a wind-up not yet begun takes two."""
    blow = expected_blow(fight, seat, index, target)
    slow = blow and fight.fighters[seat].moves[index].stance == "windup"
    return blow / 2 if slow and fight.states[seat].wound_up != index else blow


def hardest_hit(fight: Fight, seat: int) -> Pick:
    """Always the most damage."""
    target = fight.foes(seat)[0]
    index = max(legal_moves(fight, seat), key=lambda i: damage_rate(fight, seat, i, target))
    return Pick(index, target)


def pace(attacker: Fighter, target: Fighter, rounds: int) -> float:
    """The average damage a round of a fighter who hits their hardest at a target that waits."""
    fight, dealt = bout(attacker, target), 0.0
    for _ in range(rounds):
        branches = outcomes(fight, {0: hardest_hit(fight, 0), 1: Pick(WAIT)})
        dealt += _health(fight) - sum(chance * _health(after) for chance, after in branches)
        _, fight = max(branches, key=lambda branch: branch[0])
        if fight.outcome:
            break
    return max(0, dealt / rounds)


def recoil(attacker: Fighter, target: Fighter) -> float:
    """What a strike costs the attacker for each point dealt: such as thorns, less a leech."""
    fight = bout(attacker, target)
    moves = range(len(attacker.moves))
    quick = (
        i for i in moves if attacker.moves[i].stance == "strike" and not attacker.moves[i].mana
    )
    index = max(quick, key=lambda i: damage_rate(fight, 0, i, 1), default=WAIT)
    after = passing(fight, {0: Pick(index), 1: Pick(WAIT)})
    taken, dealt = (_shielded(fight.states[s]) - _shielded(after.states[s]) for s in (0, 1))
    return taken / max(1, dealt)


def _shielded(state: State) -> int:
    return state.health + state.barrier


def _health(fight: Fight) -> int:
    return net_health(fight, 1) - 2 * ENDLESS
