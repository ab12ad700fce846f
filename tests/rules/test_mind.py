import pickle
from collections import Counter
from itertools import cycle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from dragons.rules.ai import DIFFICULTIES, choose
from dragons.rules.ai.matrix import against, solve
from dragons.rules.combat import engine
from dragons.rules.combat.engine import begin
from dragons.rules.combat.fight import Pick, legal_moves
from dragons.rules.dice import QuickDice
from dragons.rules.simulate import duels
from tests.rules.factories import FEINT, GUARD, JAB, SLASH, SMASH, Skirmish, ann, bob, kit
from tests.rules.strategies import fighters, seeded

TRIANGLE = (SLASH, GUARD, FEINT)


def picked(difficulty, fight, history=(), times=100):
    """How often Bob picks each move, over many seeds."""
    picks = (choose(difficulty, fight, 1, history, seed) for seed in range(times))
    return Counter(fight.fighters[1].moves[pick.move] for pick in picks)


@seeded(100)
@given(st.integers(1, 7), st.integers(1, 7), st.randoms(use_true_random=False))
def test_neither_side_can_do_better_against_a_solved_mix(height, width, random):
    payoffs = [[random.randint(-2, 2) for _ in range(width)] for _ in range(height)]
    best = solve(payoffs)
    assert (sum(best.rows), sum(best.columns)) == pytest.approx((1, 1), abs=1e-5)
    assert max(against(payoffs, best.columns)) == pytest.approx(best.value, abs=1e-5)
    transposed = list(zip(*payoffs, strict=True))
    assert min(against(transposed, best.rows)) == pytest.approx(best.value, abs=1e-5)


@seeded(30)
@given(fighters(0, 9), fighters(1, 9), st.sampled_from(list(DIFFICULTIES)))
def test_whatever_the_catalog_the_dragon_master_picks_a_legal_move(first, second, difficulty):
    fight, history, dice = begin((first, second)), [], QuickDice(1)
    while not fight.outcome and fight.round < 5:
        picks = {
            0: choose("best", fight, 0, history, 1),
            1: choose(difficulty, fight, 1, history, 2),
        }
        assert all(pick.move in legal_moves(fight, seat) for seat, pick in picks.items())
        fight, _ = engine.play(fight, picks, dice)
        history.append(picks)


def test_a_pick_follows_from_the_question_alone_even_in_another_process():
    skirmish = Skirmish(ann(*TRIANGLE), bob(*TRIANGLE))
    skirmish.play(SLASH, FEINT)
    questions = [
        ("best", skirmish.fight, 1, [{0: Pick(0), 1: Pick(2)}], seed) for seed in range(30)
    ]
    copies = pickle.loads(pickle.dumps(questions))
    assert [choose(*each) for each in questions] == [choose(*each) for each in copies[::-1]][::-1]


def test_the_first_difficulty_picks_uniformly_at_random():
    assert next(iter(DIFFICULTIES)) == "classic"
    counts = picked("classic", begin((ann(SLASH), bob(*TRIANGLE))), times=900)
    assert all(250 < counts[move] < 350 for move in TRIANGLE)


def test_the_fierce_dragon_master_picks_the_most_damage_on_average():
    wild = replace(SLASH, power=30, accuracy=50)
    assert picked("greedy", begin((ann(SLASH), bob(wild, SLASH, GUARD)))) == {SLASH: 100}


def test_the_hardest_mixes_its_picks_where_any_one_could_be_punished():
    counts = picked("best", begin((ann(*TRIANGLE), bob(*TRIANGLE, speed=60))), times=300)
    assert all(counts[move] > 15 for move in TRIANGLE)


def test_the_hardest_takes_the_quick_blow_that_wins_before_it_is_felled():
    fight = begin((ann(SLASH, wounded_to=8), bob(SLASH, JAB, wounded_to=8)))
    assert picked("best", fight) == {JAB: 100}


def test_the_hardest_finds_that_blow_among_many_stronger_ones():
    heavy = [replace(SLASH, power=power) for power in range(20, 32)]
    fight = begin((ann(SLASH, wounded_to=8), bob(*heavy, JAB, wounded_to=8)))
    assert picked("best", fight, times=10) == {JAB: 10}


def test_the_hardest_interrupts_a_wind_up():
    skirmish = Skirmish(ann(SMASH), bob(SLASH, JAB))
    skirmish.play(SMASH, SLASH)
    assert picked("best", skirmish.fight) == {JAB: 100}


@pytest.mark.parametrize(
    ("habit", "answer"),
    [([GUARD], FEINT), ([FEINT], SLASH), ([GUARD, SLASH, FEINT], FEINT)],
)
def test_the_hardest_learns_a_habit_and_answers_its_next_move(habit, answer):
    skirmish, history = Skirmish(ann(*TRIANGLE, health=900), bob(*TRIANGLE, health=900)), []
    for _, move in zip(range(12), cycle(habit)):
        reply = choose("wily", skirmish.fight, 1, history, 0)
        skirmish.play(move, reply)
        history.append({0: Pick(TRIANGLE.index(move)), 1: reply})
    assert picked("best", skirmish.fight, history)[answer] > 90
    assert picked("best", skirmish.fight)[answer] < 80


def test_a_decision_takes_a_few_dozen_rounds_of_the_engine(catalog, monkeypatch):
    calls, play = Counter(), engine.play
    monkeypatch.setattr(engine, "play", lambda *given: calls.update("n") or play(*given))
    sides = duels.Side(kit(catalog, "Warrior")), duels.Side(kit(catalog, "Ranger"))
    rounds = sum(duels.duel(*sides, f"count {number}").rounds for number in range(20))
    assert 10 < calls["n"] / (2 * rounds) < 40
