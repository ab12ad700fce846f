"""The one engine: a fight and everyone's picks give the next fight, and what happened."""

from msgspec.structs import replace

from dragons.rules.combat.events import Event
from dragons.rules.combat.fight import (
    MAX_SIDE,
    RULES,
    TIMEOUT,
    Fight,
    Fighter,
    Outcome,
    Picks,
    Rules,
    State,
    move_of,
)
from dragons.rules.combat.round import Round
from dragons.rules.combat.turns import take_turn
from dragons.rules.dice import Dice, NoDice
from dragons.rules.moves import Move

TIE_DIE = 10**6


def begin(fighters: tuple[Fighter, ...], rules: Rules = RULES, *, forgiving: bool = False) -> Fight:
    """The fight before its first round. Effects of its start have acted, so buttons count them."""
    sides = [fighter.side for fighter in fighters]
    if not all(1 <= sides.count(side) <= MAX_SIDE for side in (0, 1)):
        raise ValueError(f"Each side needs 1 to {MAX_SIDE} fighters.")
    states = tuple(map(State.of, fighters))
    fight = Fight(fighters, states, rules, 1, forgiving, any(f.has_effects for f in fighters))
    if not fight.has_effects:
        return fight
    # No one has picked yet, so there are no dice, and these effects set off no others.
    opening = Round(replace(fight, round=0, rules=replace(rules, longest_chain=1)), NoDice())
    for seat in fight.alive():
        opening.trigger("start", seat)
    return replace(fight, states=opening.states, opening=tuple(opening.events))


def play(fight: Fight, picks: Picks, dice: Dice) -> tuple[Fight, list[Event]]:
    """Resolve a round, given a legal pick for each standing seat. `fight` is left as it was."""
    current = Round(fight, dice)
    late = [seat for seat, pick in picks.items() if pick.move == TIMEOUT]
    current.events += [Event("late", seat) for seat in sorted(late)]
    if late and not fight.forgiving:
        sides = {fight.fighters[seat].side for seat in late}
        outcome = Outcome("timeout", 1 - sides.pop()) if len(sides) == 1 else Outcome("abandoned")
        return fight.with_states(current.states, fight.round + 1, outcome), current.events
    seats = order(fight, picks, dice)
    for seat in seats:
        if current.states[seat].health > 0 and not current.outcome:
            take_turn(current, seat, picks[seat])
    if not current.outcome:
        current.end(seats)
    capped = Outcome("cap") if fight.round >= fight.rules.rounds else None
    after = fight.with_states(current.states, fight.round + 1, current.outcome or capped)
    return after, current.events


def rank(fight: Fight, seat: int, move: Move) -> tuple[int, int]:
    """The higher acts first: by priority, then by speed."""
    return move.priority, fight.states[seat].stats.speed


def order(fight: Fight, picks: Picks, dice: Dice) -> list[int]:
    """By rank, then by a die."""
    ranks = {seat: rank(fight, seat, move_of(fight, seat, picks[seat])) for seat in sorted(picks)}
    if len(set(ranks.values())) == len(ranks):
        return sorted(ranks, key=ranks.__getitem__, reverse=True)

    def with_a_die(seat: int) -> tuple[tuple[int, int], int]:
        name = move_of(fight, seat, picks[seat]).name
        return ranks[seat], dice.roll(TIE_DIE, "order", 0, seat, name)

    return sorted(ranks, key=with_a_die, reverse=True)
