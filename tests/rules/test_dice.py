import hashlib
import hmac
from collections import Counter

import pytest
from msgspec.structs import replace

from dragons.rules.ai.dice_tree import outcomes
from dragons.rules.combat import engine
from dragons.rules.combat.engine import begin
from dragons.rules.combat.fight import Pick
from dragons.rules.dice import QuickDice, SeededDice, fingerprint
from tests.rules.factories import BURN, SLASH, ann, bob


def test_anyone_with_the_seed_can_work_out_each_roll():
    dice = SeededDice("secret", 7)
    for number in range(5):
        digest = hmac.new(b"secret", f"7:{number}".encode(), hashlib.sha256).hexdigest()
        assert dice.roll(100, "hit") == int(digest[:16], 16) % 100 + 1
    assert [(roll.purpose, roll.sides) for roll in dice.rolled] == [("hit", 100)] * 5


def test_a_roll_says_whose_it_was_for_which_move_and_what_it_needed():
    wild, dice = (
        replace(SLASH, name="wild", accuracy=99, status=BURN, status_chance=40),
        SeededDice("a", 1),
    )
    engine.play(begin((ann(SLASH, protection=1), bob(wild))), {0: Pick(0), 1: Pick(0)}, dice)
    assert [(roll.purpose, roll.seat, roll.name, roll.needs) for roll in dice.rolled] == [
        ("hit", 1, "wild", 99),
        ("armor", 1, "wild", 0),
        ("status", 1, "wild", 40),
    ]


def test_a_seeds_fingerprint_is_its_sha256():
    assert fingerprint("abc").startswith("ba7816bf8f01cfea414140de5dae2223")


@pytest.mark.parametrize("dice", [SeededDice("fair", 1), QuickDice(1)])
def test_every_face_comes_up_about_as_often(dice):
    faces = Counter(dice.roll(6, "test") for _ in range(3000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(430 < count < 570 for count in faces.values())


def test_the_forks_of_a_round_have_the_chances_of_its_dice():
    wild = replace(SLASH, accuracy=70)
    fight = begin((ann(wild, health=5, speed=50), bob(SLASH, health=5)))
    forks = outcomes(fight, {0: Pick(0), 1: Pick(0)})
    assert sum(c for c, after in forks if after.outcome.winner == 0) == pytest.approx(0.5 * 0.7)
