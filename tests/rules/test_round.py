import pytest
from msgspec.structs import replace

from dragons.rules.combat.engine import begin
from dragons.rules.combat.fight import MAX_ROUNDS, TIMEOUT, Outcome, Pick
from dragons.rules.combat.fighters import duelling_dragon, hero_fighter
from dragons.rules.heroes.levels import exact_points, spoils
from dragons.rules.moves import FLEE, Move
from tests.factories import named
from tests.rules.factories import (
    GUARD,
    MEND,
    SLASH,
    Skirmish,
    ann,
    bob,
    fighter,
    novice,
    thorns,
)


def test_the_reference_battle_reads_line_for_line(catalog):
    kratos = hero_fighter(novice(catalog, "Warrior", "Kratos"))
    drogon = duelling_dragon(named(catalog.monsters, "Drogon"))
    skirmish, (attack, death), byte = Skirmish(kratos, drogon), kratos.moves, drogon.moves[0]
    assert skirmish.health == [90, 100]
    assert skirmish.play(attack, byte) + skirmish.play(death, byte, rolls=[1]) == [
        "Drogon uses byte!",
        "Hits Kratos and caused 4 damage",
        "Kratos uses sword attack!",
        "Hits Drogon and caused 40 damage",
        "Drogon uses byte!",
        "Hits Kratos and caused 4 damage",
        "Kratos uses sword of death!",
        "Hits Drogon and caused 60 damage",
    ]
    assert skirmish.outcome == Outcome("knockout", 0)
    assert exact_points(kratos.experience + spoils(drogon.experience)) == "60.0"


@pytest.mark.parametrize(("loser", "gain"), [(500, 100), (0, 0), (612, 122), (613, 123)])
def test_the_winner_gains_a_fifth_to_the_nearest_tenth(loser, gain):
    assert spoils(loser) == gain


def test_higher_priority_acts_before_higher_speed():
    quick = replace(SLASH, priority=1)
    assert Skirmish(ann(SLASH), bob(quick)).play(SLASH, quick)[0] == "Bob uses slash!"


@pytest.mark.parametrize(("speed", "first"), [(49, "Bob"), (51, "Ann")])
def test_at_equal_priority_the_faster_acts_first(speed, first):
    assert Skirmish(ann(SLASH, speed=speed), bob(SLASH)).play(SLASH, SLASH)[0].startswith(first)


@pytest.mark.parametrize(("rolls", "first"), [((9, 2), "Ann"), ((2, 9), "Bob")])
def test_at_equal_speed_a_die_decides(rolls, first):
    log = Skirmish(ann(SLASH, speed=50), bob(SLASH)).play(SLASH, SLASH, rolls=rolls)
    assert log[0].startswith(first)


@pytest.mark.parametrize(
    ("d100", "line", "left"), [(70, "Hits Bob and caused 20 damage", 80), (71, "Misses Bob", 100)]
)
def test_a_move_hits_if_its_accuracy_is_at_least_the_roll(d100, line, left):
    wild = replace(SLASH, accuracy=70)
    skirmish = Skirmish(ann(wild), bob(SLASH))
    assert skirmish.play(wild, None, rolls=[d100])[1] == line
    assert skirmish.health[1] == left


def test_a_fighter_who_has_fainted_does_not_act_and_stays_at_zero():
    skirmish = Skirmish(ann(SLASH), bob(SLASH, health=5))
    assert skirmish.play(SLASH, SLASH) == ["Ann uses slash!", "Hits Bob and caused 20 damage"]
    assert (skirmish.health, skirmish.outcome) == ([100, 0], Outcome("knockout", 0))


def test_both_falling_in_one_round_is_a_draw():
    skirmish = Skirmish(ann(SLASH, health=5), bob(SLASH, health=5, effects=(thorns(50),)))
    skirmish.play(SLASH, SLASH)
    assert (skirmish.health, skirmish.outcome) == ([0, 0], Outcome("draw"))


def test_a_duel_of_guards_and_heals_ends_at_the_round_cap():
    skirmish = Skirmish(ann(GUARD), bob(MEND))
    while not skirmish.outcome:
        skirmish.play(GUARD, MEND)
    assert (skirmish.fight.round - 1, skirmish.outcome) == (MAX_ROUNDS, Outcome("cap"))


def test_a_knockout_in_the_last_round_is_still_a_win():
    skirmish = Skirmish(ann(SLASH), bob(SLASH, health=5))
    skirmish.fight = replace(skirmish.fight, round=MAX_ROUNDS)
    skirmish.play(SLASH, SLASH)
    assert skirmish.outcome == Outcome("knockout", 0)


@pytest.mark.parametrize(
    ("second", "outcome"), [(SLASH, Outcome("timeout", 1)), (Pick(TIMEOUT), Outcome("abandoned"))]
)
def test_running_out_of_time_ends_a_duel(second, outcome):
    skirmish = Skirmish(ann(SLASH), bob(SLASH))
    skirmish.play(Pick(TIMEOUT), second)
    assert (skirmish.health, skirmish.outcome) == ([100, 100], outcome)


def test_in_a_forgiving_fight_the_late_guard_instead():
    skirmish = Skirmish(ann(SLASH), bob(SLASH), forgiving=True)
    assert "Ann's guard blocks 10 damage" in skirmish.play(Pick(TIMEOUT), SLASH)
    assert not skirmish.outcome


def test_one_who_flees_takes_a_last_blow():
    skirmish = Skirmish(ann(FLEE), bob(SLASH))
    skirmish.play(FLEE, SLASH)
    assert (skirmish.health, skirmish.outcome) == ([80, 100], Outcome("flight"))


def four_a_side(*moves):
    return Skirmish(*(fighter(f"F{n}", *moves, side=n // 4, health=20, speed=-n) for n in range(8)))


def test_with_four_a_side_a_blow_at_the_fallen_finds_the_next_foe():
    skirmish = four_a_side(SLASH)
    log = skirmish.play((SLASH, 6), (SLASH, 6), *[None] * 6)
    assert skirmish.health == [20, 20, 20, 20, 0, 20, 0, 20]
    assert "F6 falls" in log
    assert not skirmish.outcome


def test_an_area_move_reaches_every_foe_and_no_ally():
    sweep = Move("sweep", power=20, area=True)
    skirmish = four_a_side(sweep)
    skirmish.play(*[sweep] * 8)
    assert (skirmish.health, skirmish.outcome) == ([20] * 4 + [0] * 4, Outcome("knockout", 0))


def test_no_one_can_aim_a_blow_at_an_ally_or_a_heal_at_a_foe():
    skirmish = Skirmish(ann(SLASH), fighter("Cy", MEND, speed=1, wounded_to=10), bob(SLASH))
    skirmish.play((SLASH, 1), (MEND, 2), None)
    assert skirmish.health == [100, 40, 80]


@pytest.mark.parametrize("heroes", [0, 5])
def test_a_side_has_one_to_four_fighters(heroes):
    with pytest.raises(ValueError, match="1 to 4"):
        begin((*[ann(SLASH)] * heroes, bob(SLASH)))
