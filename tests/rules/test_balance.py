"""Loose checks of the shipped catalog. `dragons simulate` measures it closely."""

from itertools import combinations

import pytest

from dragons.rules.combat.fighters import dragons_for, duelling_dragon, hero_fighter
from dragons.rules.content import Bonuses
from dragons.rules.simulate.duels import Side, simulate
from tests.rules.factories import kit, novice

CLASSES = ("Warrior", "Magician", "Ranger")


def test_every_level_has_a_dragon_of_its_own(catalog):
    for level in (*range(1, 30), 1000):
        dragon = dragons_for(level, catalog)[0]
        assert dragon.min_level <= level <= (dragon.max_level or level)


@pytest.mark.parametrize("name", CLASSES)
def test_a_new_hero_who_picks_at_random_beats_the_first_dragons(catalog, name):
    hero = novice(catalog, name)
    dragons = dragons_for(hero.level, catalog)
    assert len(dragons) >= 3
    for dragon in dragons:
        assert dragon.bonuses == Bonuses()
        sides = Side(hero_fighter(hero), "random"), Side(duelling_dragon(dragon), "random")
        assert simulate(*sides, 60).a_wins >= 0.85


@pytest.mark.parametrize(("first", "second"), list(combinations(CLASSES, 2)))
def test_arena_duels_are_even_and_of_a_good_length_and_use_every_move(catalog, first, second):
    report = simulate(Side(kit(catalog, first)), Side(kit(catalog, second)), 80)
    assert 0.33 < report.a_wins < 0.67
    assert 7 <= report.median_rounds <= 12
    assert report.draws < 0.04
    for shares in (report.a_moves, report.b_moves):
        assert len(shares) == 6
        assert min(shares.values()) > 0.03


@pytest.mark.parametrize(("policy", "least"), [("random", 0.8), ("greedy", 0.7), ("wily", 0.5)])
def test_the_hardest_dragon_master_beats_every_other_with_an_equal_kit(catalog, policy, least):
    kits = [kit(catalog, name) for name in CLASSES]
    wins = [simulate(Side(each), Side(each, policy), 20).a_wins for each in kits]
    assert sum(wins) / len(wins) >= least
