"""What holds for any fighters that a host could make."""

from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dragons.rules import engine
from dragons.rules.dice import QuickDice, SeededDice
from dragons.rules.events import narrate
from dragons.rules.fight import WAIT, Pick, begin, legal_moves
from dragons.rules.forks import outcomes
from dragons.rules.offers import Offers, offer
from tests.rules.strategies import fighters, melees, seeded


def rounds(everyone, seed, most=12):
    """The fight before each round of random play, with that round's picks."""
    fight, dice = begin(everyone), QuickDice(seed)
    while not fight.outcome and fight.round <= most:
        picks = {
            seat: Pick(dice.choice(legal_moves(fight, seat)), dice.randrange(-1, 9))
            for seat in fight.standing()
        }
        yield fight, picks
        fight, _ = engine.play(fight, picks, dice)


@seeded(50)
@given(melees(), st.integers())
def test_a_round_keeps_its_bounds_tells_all_that_it_does_and_can_be_replayed(everyone, seed):
    for fight, picks in rounds(everyone, seed):
        before = deepcopy(fight.conditions)
        after, events = engine.play(fight, picks, SeededDice(str(seed), fight.round))
        assert fight.conditions == before
        assert (after, events) == engine.play(fight, picks, SeededDice(str(seed), fight.round))
        health = [condition.health for condition in before]
        for event in events:
            assert narrate(event, "ABCDEFGH")
            assert health[event.actor] or event.what not in ("uses", "windup", "riposte")
            if event.what in ("hit", "riposte", "thorns", "lingers"):
                health[event.target] = max(0, health[event.target] - event.amount)
            elif event.what == "heal":
                assert health[event.target]
                health[event.target] += event.amount
        assert health == [condition.health for condition in after.conditions]
        assert all(c.health <= c.stats.health for c in after.conditions)
        assert all(0 <= c.mana <= c.stats.mana for c in after.conditions)
        assert bool(after.outcome) == (not (after.standing(0) and after.standing(1)))


@seeded(50)
@given(fighters(0), fighters(1), st.integers())
def test_a_move_deals_or_heals_what_its_button_offers(first, second, seed):
    for fight, _ in rounds((first, second), seed, most=5):
        for index in set(legal_moves(fight, 0)) - {WAIT}:
            button, me = offer(fight, 0, index), fight.conditions[0]
            _, events = engine.play(fight, {0: Pick(index), 1: Pick(WAIT)}, QuickDice(seed))
            for seat, least, most in button.amounts:
                if button.move.effect == "heal":
                    least = most = min(most, me.stats.health - me.health)
                dealt = [e.amount for e in events if e.what in ("hit", "heal") and e.target == seat]
                assert all(least <= amount <= most for amount in dealt)
                assert dealt or any(event.what in ("miss", "windup") for event in events)


@seeded(40)
@given(melees(), st.integers())
def test_offers_that_are_kept_are_those_that_would_be_worked_out_afresh(everyone, seed):
    kept, indexes = Offers(), range(len(everyone[0].moves))
    for fight, _ in rounds(everyone, seed):
        assert kept.of(fight, 0) == [offer(fight, 0, index) for index in indexes]


@seeded(40)
@given(fighters(0), fighters(1), st.integers())
def test_the_forks_of_a_round_are_all_that_can_happen(first, second, seed):
    for fight, picks in rounds((first, second), seed, most=4):
        forks = outcomes(fight, picks)
        assert sum(chance for chance, _ in forks) == pytest.approx(1)
        if not (first.stats.protection or second.stats.protection):
            assert engine.play(fight, picks, QuickDice(seed))[0] in [after for _, after in forks]
