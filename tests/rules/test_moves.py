import pytest
from msgspec.structs import replace

from dragons.rules.combat.fight import WAIT, legal_moves, obstacles
from dragons.rules.moves import Move
from tests.rules.factories import (
    BLEED,
    BURN,
    CHILL,
    FEINT,
    GUARD,
    JAB,
    MEND,
    SHOCK,
    SLASH,
    SMASH,
    Skirmish,
    ann,
    bob,
    fighter,
    health_over,
    leech,
    thorns,
)


def test_a_guard_blocks_a_strike_and_returns_half_of_what_it_blocked():
    skirmish = Skirmish(ann(SLASH), bob(GUARD))
    log = skirmish.play(SLASH, GUARD)
    assert skirmish.health == [92, 96]
    assert log[-1] == "Bob strikes back at Ann for 8 damage"


def test_a_guard_lasts_one_round():
    assert health_over(Skirmish(ann(SLASH), bob(GUARD)), (SLASH, GUARD), (SLASH, None)) == [96, 76]


def test_a_guard_who_falls_strikes_no_one_back():
    skirmish = Skirmish(ann(SLASH, health=1), bob(GUARD, health=1))
    skirmish.play(SLASH, GUARD)
    assert skirmish.health == [1, 0]


@pytest.mark.parametrize(("choice", "effects"), [(GUARD, ()), (None, (thorns(50),))])
def test_an_area_attacker_who_is_felled_by_one_target_does_not_reach_the_next(choice, effects):
    sweep, cy = replace(SLASH, area=True), fighter("Cy", SLASH, health=1, speed=1)
    skirmish = Skirmish(ann(GUARD, effects=effects), cy, bob(sweep, health=1))
    skirmish.play(choice, None, sweep)
    assert (skirmish.health[1:], skirmish.outcome.winner) == ([1, 0], 0)


def test_no_guard_turns_a_blow_into_healing():
    wall = replace(GUARD, power=500)
    assert health_over(Skirmish(ann(SLASH), bob(wall, wounded_to=50)), (SLASH, wall)) == [49]


def test_a_feint_is_weak_unless_it_meets_a_guard():
    assert health_over(Skirmish(ann(FEINT), bob(GUARD)), (FEINT, None), (FEINT, GUARD)) == [90, 60]


def test_a_shield_for_an_ally_blocks_for_them():
    skirmish = Skirmish(ann(GUARD), fighter("Cy", SLASH, speed=1), bob(SLASH))
    assert "Ann strikes back at Bob for 8 damage" in skirmish.play((GUARD, 1), None, (SLASH, 1))
    assert skirmish.health == [100, 96, 92]


def test_a_wind_up_is_announced_and_lands_a_round_later():
    skirmish = Skirmish(ann(SMASH), bob(SLASH))
    assert skirmish.play(SMASH, None)[0] == "Ann winds up smash…"
    assert skirmish.health == [100, 100]
    skirmish.play(SMASH, SLASH)
    assert skirmish.health == [80, 40]


def test_a_wind_up_that_is_not_unleashed_is_lost():
    skirmish = Skirmish(ann(SMASH, SLASH), bob(SLASH))
    assert health_over(skirmish, (SMASH, None), (SLASH, None), (SMASH, None)) == [100, 80, 80]


def test_an_interrupt_ends_a_wind_up():
    skirmish = Skirmish(ann(SMASH), bob(JAB))
    skirmish.play(SMASH, None)
    assert skirmish.play(SMASH, JAB)[-1] == "Ann's smash is interrupted"
    assert (skirmish.health, skirmish.fight.states[0].wound_up) == ([92, 100], None)


def test_an_interrupt_that_misses_stops_nothing():
    wild = replace(JAB, accuracy=50)
    skirmish = Skirmish(ann(SMASH), bob(wild))
    skirmish.play(SMASH, None)
    skirmish.play(SMASH, wild, rolls=[51])
    assert skirmish.health == [100, 40]


def test_a_guard_blocks_a_wind_up_and_returns_nothing():
    skirmish = Skirmish(ann(SMASH), bob(GUARD))
    skirmish.play(SMASH, None)
    skirmish.play(SMASH, GUARD)
    assert skirmish.health == [100, 88]


def test_a_wind_up_is_paid_for_once_and_rests_after_it_lands():
    spell = replace(SMASH, mana=4, cooldown=1)
    skirmish, ready = Skirmish(ann(spell, SLASH, mana=9), bob(SLASH)), []
    for choice in (spell, spell, SLASH):
        skirmish.play(choice, None)
        ready.append(0 in legal_moves(skirmish.fight, 0))
    assert (ready, skirmish.fight.states[0].mana) == ([True, False, True], 5)


def test_a_heal_stops_at_full_health():
    skirmish = Skirmish(ann(SLASH), bob(MEND, wounded_to=50))
    assert health_over(skirmish, (None, MEND), (None, MEND)) == [80, 100]


def test_a_potion_gives_shares_of_health_and_mana_until_none_is_left():
    potion = Move("tonic", "potion", power=25, restores=50, uses=1)
    skirmish = Skirmish(
        replace(ann(potion, health=200, wounded_to=10, mana=20), mana=0), bob(SLASH)
    )
    skirmish.play(potion, None)
    assert (skirmish.health[0], skirmish.fight.states[0].mana) == (60, 10)
    assert obstacles(skirmish.fight, 0)[0] == "none left"


@pytest.mark.parametrize("status", [BURN, BLEED])
def test_a_burn_or_a_bleed_deals_a_quarter_of_the_blow_in_each_of_the_next_two_rounds(status):
    move = replace(SLASH, status=status)
    skirmish = Skirmish(ann(move), bob(SLASH))
    assert health_over(skirmish, (move, None), *[(None, None)] * 3) == [80, 75, 70, 70]


def test_a_burn_that_is_renewed_keeps_hurting_and_does_not_stack():
    move = replace(SLASH, status=BURN)
    assert health_over(Skirmish(ann(move), bob(SLASH)), *[(move, None)] * 3) == [80, 55, 30]


def test_of_two_who_are_bleeding_to_death_the_quicker_is_left_standing():
    cut = replace(SLASH, status=BLEED)
    skirmish = Skirmish(ann(cut, health=21), bob(cut, health=21))
    skirmish.play(cut, cut)
    skirmish.play(None, None)
    assert (skirmish.health, skirmish.outcome.winner) == ([1, 0], 0)


def test_bleeding_halves_healing():
    cut = replace(SLASH, status=BLEED)
    assert "Bob recovers 15 health" in Skirmish(ann(cut), bob(MEND)).play(cut, MEND)


def test_the_chilled_deal_less_until_it_wears_off():
    frost = Move("frost", power=1, status=CHILL)
    skirmish = Skirmish(ann(SLASH, speed=1), bob(frost))
    assert health_over(skirmish, (SLASH, frost), *[(SLASH, None)] * 3) == [86, 72, 58, 38]


def test_the_shocked_take_more_until_it_wears_off():
    spark = Move("spark", power=1, status=SHOCK)
    skirmish = Skirmish(ann(spark, SLASH), bob(SLASH))
    assert health_over(skirmish, (spark, None), *[(SLASH, None)] * 3) == [99, 73, 47, 27]


@pytest.mark.parametrize(("d100", "burns"), [(50, True), (51, False)])
def test_a_status_has_a_roll_of_its_own(d100, burns):
    move = replace(SLASH, status=BURN, status_chance=50)
    log = Skirmish(ann(move), bob(SLASH)).play(move, None, rolls=[d100])
    assert ("Bob is set on fire" in log) == burns


@pytest.mark.parametrize("power", [1, 20])
def test_a_blocked_hit_leaves_no_status(power):
    move = replace(SLASH, power=power, status=BURN)
    assert "Bob is set on fire" not in Skirmish(ann(move), bob(GUARD)).play(move, GUARD)


def test_a_move_rests_for_its_cooldown_and_a_fighter_with_nothing_ready_waits():
    heavy = replace(SLASH, cooldown=2)
    skirmish, reasons = Skirmish(ann(heavy), bob(SLASH)), []
    skirmish.play(heavy, None)
    assert legal_moves(skirmish.fight, 0) == [WAIT]
    for _ in range(3):
        reasons.append(obstacles(skirmish.fight, 0)[0])
        skirmish.play(None, None)
    assert reasons == ["ready in 2 rounds", "ready next round", ""]


def test_a_spell_waits_for_its_mana_to_come_back():
    spell = replace(SLASH, mana=6)
    skirmish = Skirmish(ann(spell, mana=8, regain=2), bob(SLASH))
    skirmish.play(spell, None)
    assert obstacles(skirmish.fight, 0)[0] == "needs 6 mana"
    skirmish.play(None, None)
    assert legal_moves(skirmish.fight, 0) == [0]


@pytest.mark.parametrize(
    ("protection", "roll", "taken"), [(1, 1, 25), (1, 16, 40), (1.7, 1, 25), (0.5, 16, 70)]
)
def test_full_armor_lets_a_quarter_to_two_fifths_through(protection, roll, taken):
    blow = Move("blow", power=100)
    skirmish = Skirmish(ann(blow), bob(SLASH, health=200, protection=protection))
    skirmish.play(blow, None, rolls=[roll])
    assert skirmish.health[1] == 200 - taken


@pytest.mark.parametrize(("resistance", "taken"), [(0, 20), (50, 10), (100, 5), (-50, 30)])
def test_fire_ignores_armor_and_a_resistance_counts_up_to_three_quarters(resistance, taken):
    fire = replace(SLASH, kind="fire")
    skirmish = Skirmish(ann(fire), bob(SLASH, protection=1, resistance={"fire": resistance}))
    assert health_over(skirmish, (fire, None)) == [100 - taken]


def test_leech_heals_by_a_share_of_the_damage_dealt():
    skirmish = Skirmish(ann(SLASH, wounded_to=50, effects=(leech(25),)), bob(SLASH))
    skirmish.play(SLASH, None)
    assert skirmish.health == [55, 80]


@pytest.mark.parametrize(("kind", "left"), [("melee", 95), ("ranged", 100)])
def test_thorns_hurt_only_those_who_come_close(kind, left):
    move = replace(SLASH, kind=kind)
    skirmish = Skirmish(ann(move), bob(SLASH, effects=(thorns(25),)))
    skirmish.play(move, None)
    assert skirmish.health[0] == left
