from collections import Counter

import pytest
from msgspec.structs import replace

from dragons.rules.ai.review import review
from dragons.rules.combat import engine
from dragons.rules.combat.fight import MAX_ROUNDS, TIMEOUT, Pick
from dragons.rules.simulate import duels, reviews
from tests.rules.factories import FEINT, GUARD, JAB, SLASH, SMASH, Skirmish, ann, bob, kit


def reviewed(skirmish, *rounds):
    """Each round is Ann's move, Bob's move, and then any rolls."""
    start, history, after = skirmish.fight, [], []
    for first, second, *rolls in rounds:
        skirmish.play(first, second, rolls=rolls)
        history.append({0: skirmish.pick(0, first), 1: skirmish.pick(1, second)})
        after.append(skirmish.fight)
    return review(start, history, after)


def test_a_review_has_a_chance_for_each_round_and_accounts_for_all_of_their_movement(catalog):
    sides = duels.Side(kit(catalog, "Warrior")), duels.Side(kit(catalog, "Ranger"), "random")
    played = duels.play_duel(*sides, "one")
    (start, *after), history = played.fights, played.history
    found = review(start, history, after)
    assert len(found.chances) == len(history) + 1 == len(found.swings) + 1
    assert found.chances[-1] == 1 - after[-1].outcome.winner
    assert found.luck + found.choices == pytest.approx(found.chances[-1] - found.chances[0])
    assert found == review(start, history, after)


def test_a_duel_thrown_away_turns_on_that_round_and_names_the_better_move():
    skirmish = Skirmish(ann(SLASH, JAB, health=55), bob(SMASH, health=60))
    found = reviewed(skirmish, (SLASH, SMASH), (SLASH, SMASH))
    (mistake,) = found.mistakes
    assert (mistake.round, mistake.seat, mistake.played, mistake.better) == (2, 0, "slash", "jab")
    assert mistake.gain > 0.8
    assert (found.turning_point, found.luck_share) == (2, 0)


def test_a_duel_lost_to_a_miss_is_luck_and_no_mistake():
    wild = replace(SLASH, accuracy=90)
    found = reviewed(Skirmish(ann(wild, health=5), bob(SLASH, health=5)), (wild, SLASH, 95))
    assert found.chances == pytest.approx((0.9, 0))
    assert (found.luck, found.luck_share) == pytest.approx((-0.9, 1))
    assert not found.mistakes


def test_a_fair_guess_that_goes_wrong_is_no_mistake():
    moves = (SLASH, GUARD, FEINT)
    found = reviewed(Skirmish(ann(*moves), bob(*moves)), (GUARD, FEINT))
    assert found.swings[0].choices < -0.2
    assert not found.mistakes


def test_a_time_out_is_the_end_but_no_turning_point():
    found = reviewed(Skirmish(ann(SLASH), bob(SLASH)), (SLASH, SLASH), (Pick(TIMEOUT), SLASH))
    assert (found.chances[-1], found.turning_point) == (0, None)
    assert found.swings[-1].moves == ("", "slash")


def test_a_duel_given_up_before_any_round_has_only_its_opening_chance():
    found = reviewed(Skirmish(ann(SLASH, speed=50), bob(SLASH)))
    assert found.chances == pytest.approx((0.5,))
    assert (found.swings, found.turning_point) == ((), None)


def test_the_longest_duel_takes_a_bounded_number_of_rounds_of_the_engine(monkeypatch):
    moves = [GUARD, FEINT, SMASH, JAB]
    moves += [replace(SLASH, power=p, accuracy=80, cooldown=p % 4) for p in range(20, 28)]
    sides = (duels.Side(f(*moves, health=10**5), "random") for f in (ann, bob))
    played = duels.play_duel(*sides, "long")
    (start, *after), history = played.fights, played.history
    calls, play = Counter(), engine.play
    monkeypatch.setattr(engine, "play", lambda *given: calls.update("n") or play(*given))
    found = review(start, history, after)
    assert len(found.swings) == MAX_ROUNDS
    assert all(abs(chance - 0.5) < 0.01 for chance in found.chances)
    assert calls["n"] < 15_000


def test_what_the_review_calls_likely_happens_about_that_often(catalog):
    sides = [duels.Side(kit(catalog, each.name)) for each in catalog.classes.values()]
    report = reviews.simulate(sides, 80)
    assert [band.percent for band in report.bands] == [50, 60, 70, 80, 90, 100]
    assert report.mean_error < 0.08
