"""What holds for any fighters that a host could make."""

import re
from copy import deepcopy

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dragons.rules.ai import choose
from dragons.rules.ai.dice_tree import outcomes
from dragons.rules.combat import engine, words
from dragons.rules.combat.engine import begin
from dragons.rules.combat.events import WOUNDS, narrate
from dragons.rules.combat.fight import WAIT, Fight, Pick, Rules, legal_moves, statuses_of
from dragons.rules.combat.previews import Previews
from dragons.rules.dice import QuickDice, SeededDice
from dragons.rules.simulate.careful_fights import careful_pick
from dragons.rules.simulate.playing import play_out
from tests.rules.factories import preview
from tests.rules.strategies import melees, pairs, plain_or_with_effects, seeded, with_effects


def rounds(everyone, seed, most=12):
    """The fight before each round of random play, with that round's picks."""
    fight, dice = begin(everyone), QuickDice(seed)
    while not fight.outcome and fight.round <= most:
        picks = {
            seat: Pick(dice.choice(legal_moves(fight, seat)), dice.randrange(-1, 9))
            for seat in fight.alive()
        }
        yield fight, picks
        fight, _ = engine.play(fight, picks, dice)


@seeded(80)
@given(plain_or_with_effects(melees()), st.integers())
def test_a_round_keeps_its_bounds_tells_all_that_it_does_and_can_be_replayed(everyone, seed):
    for fight, picks in rounds(everyone, seed):
        before = deepcopy(fight.states)
        after, events = engine.play(fight, picks, SeededDice(str(seed), fight.round))
        assert fight.states == before
        assert (after, events) == engine.play(fight, picks, SeededDice(str(seed), fight.round))
        health = [state.health for state in before]
        for event in events[len(fight.opening) :]:
            assert narrate(event, "ABCDEFGH", statuses_of(everyone))
            assert event.amount >= 0
            assert health[event.actor] or event.what not in ("uses", "windup", "riposte")
            if event.what in WOUNDS:
                health[event.target] = max(0, health[event.target] - event.amount)
            elif event.what == "heal":
                assert health[event.target]
                health[event.target] += event.amount
        assert health == [state.health for state in after.states]
        assert all(c.health <= c.stats.health for c in after.states)
        assert all(0 <= c.mana <= c.stats.mana for c in after.states)
        assert all(a.barrier >= 0 <= a.damage for s in after.states for a in s.statuses)
        assert bool(after.outcome) == (not (after.alive(0) and after.alive(1)))


@seeded(40)
@given(with_effects(melees()), st.integers())
def test_whatever_the_effects_a_fight_ends_and_can_be_stored_and_worded(everyone, seed):
    dice, rules = QuickDice(seed), Rules(rounds=25)

    def anything(fight, intents, history):
        return {seat: Pick(dice.choice(legal_moves(fight, seat))) for seat in fight.alive()}

    played = play_out(begin(everyone, rules), anything, dice)
    assert len(played.history) <= rules.rounds
    assert msgspec.json.decode(msgspec.json.encode(played.end), type=Fight) == played.end
    for each in everyone:
        texts = [words.move_facts(move, each.stats) for move in each.moves]
        texts += words.sentences(each.stats.effects)
        assert not re.search("[{}]|None|False", " ".join(texts))


@seeded(150)
@given(plain_or_with_effects(pairs), st.integers())
def test_a_move_deals_or_heals_what_its_button_offers(pair, seed):
    for fight, _ in rounds(pair, seed, most=5):
        for index in set(legal_moves(fight, 0)) - {WAIT}:
            button, me = preview(fight, 0, index), fight.states[0]
            _, events = engine.play(fight, {0: Pick(index), 1: Pick(WAIT)}, QuickDice(seed))
            told = ("hit", "absorbs", "heal", "miss", "windup")
            events = [e for e in events[len(fight.opening) :] if e.what in told]
            if not button.amounts or events[0].what in ("miss", "windup"):
                continue
            [(seat, least, most)] = button.amounts
            if button.move.stance == "heal":
                least = most = min(most, me.stats.health - me.health)
            first = next(n for n, event in enumerate(events) if event.what != "absorbs")
            assert events[first].target == seat
            assert least <= sum(event.amount for event in events[: first + 1]) <= most


@seeded(40)
@given(plain_or_with_effects(melees()), st.integers())
def test_offers_that_are_kept_are_those_that_would_be_worked_out_afresh(everyone, seed):
    kept = Previews(everyone)
    for fight, _ in rounds(everyone, seed):
        assert kept.of(fight, 0) == Previews(everyone).of(fight, 0)


@seeded(40)
@given(pairs, st.integers())
def test_the_forks_of_a_round_are_all_that_can_happen(pair, seed):
    first, second = pair
    for fight, picks in rounds(pair, seed, most=4):
        forks = outcomes(fight, picks)
        assert sum(chance for chance, _ in forks) == pytest.approx(1)
        if not (first.stats.protection or second.stats.protection):
            assert engine.play(fight, picks, QuickDice(seed))[0] in [after for _, after in forks]


@seeded(12)
@given(with_effects(pairs), st.integers())
def test_whatever_the_effects_the_look_ahead_and_the_careful_player_pick_legally(pair, seed):
    for fight, picks in rounds(pair, seed, most=2):
        assert sum(chance for chance, _ in outcomes(fight, picks)) == pytest.approx(1)
        assert choose("best", fight, 0, [picks], seed).move in legal_moves(fight, 0)
        careful = careful_pick(fight, {1: picks[1]}, can_recover=False)
        assert careful.move in legal_moves(fight, 0)
