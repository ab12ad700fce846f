import pytest
from msgspec.structs import replace

from dragons.rules.dungeon import between_fights
from dragons.rules.dungeon.aftermath import aftermath
from dragons.rules.heroes import growth, levels
from dragons.rules.heroes.levels import experience_for, level_for
from dragons.rules.heroes.sheet import new_hero, sheet_for
from dragons.rules.heroes.vitals import CEILING, paid
from dragons.rules.moves import Move
from dragons.rules.pacing import Pacing
from dragons.rules.refusal import Refused
from tests.factories import named
from tests.rules.dungeon.makers import fight, hero, item, monster

PACING = Pacing(level_heals=0, victory_mana=0)
HEAL = Move("heal", "heal", "fire", power=40, mana=10)


@pytest.mark.parametrize(
    ("points", "level"), [(0, 1), (49.9, 1), (50, 2), (149.9, 2), (150, 3), (299.9, 3), (300, 4)]
)
def test_50_150_and_300_experience_are_levels_2_3_and_4(points, level):
    assert level_for(round(points * 10)) == level


def test_each_level_gives_one_skill_point_which_raises_one_attribute_by_one():
    assert [hero(experience=e).skill_points for e in (0, 500, 1500, 3000)] == [0, 1, 2, 3]
    trained = growth.spend_point(hero(), "dexterity")
    assert (sheet_for(trained)["dexterity"].base, trained.skill_points) == (6, 0)
    with pytest.raises(Refused, match="no skill point"):
        growth.spend_point(trained, "strength")
    with pytest.raises(Refused, match="raises Strength"):
        growth.spend_point(hero(), "gold")


def test_a_total_is_the_base_plus_the_equipment_and_never_below_zero():
    sheet = sheet_for(hero(item("gloves", {"strength": 3, "dexterity": -50}, name="Mitts")))
    strength = sheet["strength"]
    assert (strength.base, strength.modifiers, strength.total) == (10, (("Mitts", 3),), 13)
    assert sheet["dexterity"].total == 0


def test_health_is_12_a_level_plus_strength_and_mana_6_a_level_plus_intelligence():
    sheet = sheet_for(hero(experience=3000, strength=2, intelligence=1))
    assert sheet["health"].base == 12 * 4 + 12
    assert sheet["mana"].base == 6 * 4 + 6
    health = sheet_for(hero())["health"]
    assert (health.base, health.modifiers, health.total) == (34, (("Warrior", 56),), 90)


@pytest.mark.parametrize(
    ("kind", "attribute"), [("melee", 10), ("ranged", 5), ("fire", 6), ("ice", 6), ("lightning", 6)]
)
def test_damage_is_the_weapons_damage_times_its_attribute_with_modifiers_on_top(kind, attribute):
    assert sheet_for(hero(intelligence=1))[kind].total == 1 * attribute
    armed = hero(item("weapon", {kind: 50}, kind=kind, damage=2), intelligence=1)
    line = sheet_for(armed)[kind]
    assert (line.base, line.total) == (2 * attribute, 3 * attribute)


def test_a_spell_is_learned_once_from_a_scroll_and_cast_for_mana():
    scroll = item("scroll", teaches=HEAL)
    pupil = hero(carrying=[scroll, scroll], health=30)
    with pytest.raises(Refused, match="cannot cast"):
        between_fights.cast(pupil, HEAL)
    adept = between_fights.use(pupil, pupil.backpack[0])
    assert (adept.spells, len(adept.backpack)) == ((HEAL,), 1)
    with pytest.raises(Refused, match="already knows"):
        between_fights.use(adept, adept.backpack[0])
    healed = between_fights.cast(adept, HEAL)
    assert (healed.health, healed.mana) == (50, 7)
    with pytest.raises(Refused, match="needs 10 mana"):
        between_fights.cast(healed, HEAL)
    after, _ = fight(adept, monster(power=1), moves=[1])
    assert (after.states[0].health, after.states[0].mana) == (49, 7)


def test_fireball_and_heal_can_be_learned_by_anyone(catalog):
    taught = {entry.teaches.name for entry in catalog.items.values() if entry.teaches}
    assert {"fireball", "heal"} <= taught


def test_every_third_level_offers_three_choices_that_no_reload_changes(catalog):
    young = new_hero("Kratos", named(catalog.classes, "Warrior"))
    assert growth.perks_on_offer(young, "seed", catalog) == []
    grown = replace(young, experience=experience_for(6))
    for _ in range(2):
        offer = growth.perks_on_offer(grown, "seed", catalog)
        assert offer == growth.perks_on_offer(grown, "seed", catalog)
        assert len(set(offer) - set(grown.perks)) == 3
        assert {bool(perk.teaches) for perk in offer} == {True, False}
        assert all(perk.hero_class_id in (None, young.hero_class.id) for perk in offer)
        grown = growth.pick_perk(grown, offer[0].id, "seed", catalog)
    with pytest.raises(Refused, match="not on offer"):
        growth.pick_perk(grown, offer[1].id, "seed", catalog)


def test_a_kill_pays_a_fifth_of_the_monsters_experience_and_wounds_last():
    state, _ = fight(hero(), monster(hp=80, base_exp=500), moves=[0, 0])
    after = aftermath(hero(), state, PACING)
    assert (after.ending, after.slain) == ("victory", (1,))
    assert (after.hero.experience, after.hero.level, after.hero.health) == (1500, 3, 80)
    assert aftermath(hero(), state, Pacing(level_heals=10)).hero.health == 90


def test_a_flight_keeps_its_kills_and_spends_its_potions():
    runner = hero(carrying=[item("potion", heals=10)] * 3)
    state, _ = fight(runner, monster(hp=40), monster(), moves=[0, 1, 1, 2])
    after = aftermath(runner, state, PACING)
    assert (after.ending, after.slain, len(after.hero.backpack)) == ("flight", (1,), 1)
    assert after.hero.experience == 600


def test_a_draw_is_a_death_that_no_new_level_undoes():
    spiny = monster(hp=40, base_exp=5000, bonuses=item("chest", {"thorns": 100}).bonuses)
    state, _ = fight(hero(health=5), spiny)
    after = aftermath(hero(health=5), state, Pacing())
    assert (state.outcome.how, after.ending, after.hero.health) == ("draw", "death", 0)


def test_the_round_cap_is_a_flight():
    sturdy = hero(experience=10**7, health=2000)
    state, _ = fight(sturdy, monster(hp=10**6, power=1), moves=[0] * 200)
    assert (state.outcome.how, aftermath(sturdy, state, PACING).ending) == ("cap", "flight")


def test_a_rest_takes_a_ration_and_is_never_wasted():
    ration = item("ration")
    rested = between_fights.rest(hero(carrying=[ration], health=10, mana=0), Pacing(rest_heals=50))
    assert (rested.health, rested.mana, rested.items) == (55, 17, ())
    with pytest.raises(Refused, match="takes a ration"):
        between_fights.rest(rested, PACING)
    with pytest.raises(Refused, match="already rested"):
        between_fights.rest(hero(carrying=[ration]), PACING)


def test_a_shrine_heals_mends_or_trades_blood_for_experience_but_never_kills():
    pacing = Pacing(offering_costs=20, offering_pays=50)
    assert between_fights.bless(hero(health=1), "healing", pacing).health == 90
    armored = hero(item("chest", durability=9))
    dented = replace(armored, items=(replace(armored.items[0], durability=2),))
    assert between_fights.bless(dented, "mending", pacing) == armored
    bled = between_fights.bless(hero(), "offering", pacing)
    assert (bled.health, bled.experience) == (72, 1000)
    with pytest.raises(Refused, match="too little blood"):
        between_fights.bless(hero(health=18), "offering", pacing)


def test_gold_and_experience_stop_short_of_overflowing():
    assert paid(hero(gold=CEILING), CEILING).gold == CEILING < 2**63
    assert growth.with_experience(hero(), 10**30, PACING).experience == CEILING


def test_experience_is_shown_whole_and_adds_up_to_the_next_level():
    shown = [levels.points(tenths) for tenths in (0, 4, 961, 1499, 10605)]
    assert shown == ["0", "0.4", "96", "149", "1,060"]
    assert [levels.points_to_next_level(tenths) for tenths in (961, 1499, 1500)] == [54, 1, 150]
