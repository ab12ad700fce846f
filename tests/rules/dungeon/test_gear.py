from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from dragons.rules.combat.fighters import stats_for
from dragons.rules.dungeon.aftermath import aftermath
from dragons.rules.heroes import comparison, gear
from dragons.rules.heroes.sheet import limits_of
from dragons.rules.pacing import Pacing
from dragons.rules.refusal import Refused
from tests.factories import named
from tests.rules.dungeon.makers import fight, hero, item, monster
from tests.rules.strategies import seeded

SWORD = item("weapon", damage=1.5, weight=20)
LIGHT = item("weapon", damage=0.75, grip="either", weight=10)
GREAT = item("weapon", damage=2, grip="both", weight=30)
SHIELD = item("shield", {"protection": 0.25}, weight=15)
GIRDLE = item("chest", {"strength": 10, "health": 100}, weight=25)
ARMOR = ("helmet", "chest", "gloves", "boots")


def slots(who):
    return {owned.slot: owned.item for owned in who.worn}


def taken(who, seed="seed", **foe):
    _, events = fight(who, monster(power=100, **foe), seed=seed)
    return next(e.amount for e in events if e.what == "hit" and e.target == 0)


def test_there_are_seven_slots_and_a_second_item_replaces_the_first():
    full = hero(SWORD, SHIELD, *map(item, (*ARMOR, "clothes")))
    assert set(slots(full)) == {"main_hand", "off_hand", *ARMOR, "clothes"}
    hood = item("helmet")
    changed, _ = gear.put_on(full, gear.brand_new(hood))
    assert (len(changed.worn), slots(changed)["helmet"]) == (7, hood)
    assert [owned.item for owned in changed.backpack] == [slots(full)["helmet"]]


def test_two_light_swords_add_up_and_a_heavy_one_takes_no_second():
    assert stats_for(hero(LIGHT, LIGHT)).damage["melee"] == 15
    assert slots(hero(LIGHT, LIGHT, SWORD)) == {"main_hand": SWORD}
    with pytest.raises(Refused, match="cannot be worn there"):
        gear.put_on(hero(SWORD), gear.brand_new(LIGHT), "off_hand")


def test_a_two_handed_weapon_fills_both_hands():
    assert slots(hero(SWORD, SHIELD, GREAT)) == {"main_hand": GREAT}
    assert slots(hero(GREAT, SHIELD)) == {"off_hand": SHIELD}


def test_the_sword_two_swords_the_magic_axe_and_the_bow_are_in_the_catalog(catalog):
    grips = [named(catalog.items, n).grip for n in ("Sword", "Twin Sword", "Magic Axe", "Bow")]
    assert grips == ["main", "either", "main", "both"]


def test_no_protection_takes_it_all_and_full_protection_takes_25_to_40_percent():
    assert taken(hero()) == 100
    plated = hero(*(item(piece, {"protection": 0.25}) for piece in ARMOR))
    assert {taken(plated, str(seed)) for seed in range(150)} == set(range(25, 41))
    assert taken(plated, kind="fire") == 100


@pytest.mark.parametrize("element", ["fire", "ice", "lightning"])
def test_resistances_add_up_to_at_most_75_percent(element):
    warded = [item(piece, {f"resist_{element}": 20}) for piece in ARMOR]
    assert taken(hero(*warded[:2]), kind=element) == 60
    assert taken(hero(*warded), kind=element) == 25


def test_each_hit_wears_every_piece_of_armor_and_each_blow_the_weapon_but_never_clothes():
    worn = [item(kind, durability=10, damage=1) for kind in ("weapon", "helmet", "boots")]
    dressed = hero(*worn, item("clothes", style=1), carrying=[item("chest", durability=10)])
    state, _ = fight(dressed, monster(power=1), monster(power=1), moves=[0, 0])
    after = aftermath(dressed, state, Pacing()).hero
    assert [owned.durability for owned in after.items] == [8, 6, 6, 0, 10]


def test_an_item_warns_then_breaks_and_the_statistics_follow_at_once():
    armed = hero(item("weapon", name="Twig", damage=2, durability=4))
    state, events = fight(armed, monster(power=1), moves=[0] * 5)
    assert [e.what for e in events if e.note == "Twig"] == ["fraying", "broke"]
    assert [e.amount for e in events if e.what == "hit" and e.target] == [80, 80, 80, 80, 40]
    after = aftermath(armed, state, Pacing())
    assert (after.hero.items, after.broken) == ((), ("Twig",))


def test_the_backpack_holds_30_plus_twice_strength_and_the_rest_stays_out():
    assert (gear.capacity(hero()), gear.capacity(hero(GIRDLE))) == (50, 70)
    packed, left = gear.stow(hero(), map(gear.brand_new, (GREAT, GIRDLE, SWORD)))
    assert (gear.weight(packed), [thing.item for thing in left]) == (50, [GIRDLE])
    with pytest.raises(Refused, match="no room"):
        gear.pick_up(packed, left[0])


def test_putting_gear_on_never_heals_and_taking_it_off_never_kills():
    assert (hero(GIRDLE).health, limits_of(hero(GIRDLE))[0]) == (90, 200)
    for health, left in ((200, 90), (3, 3)):
        girded = hero(GIRDLE, health=health)
        assert gear.take_off(girded, girded.worn[0])[0].health == left
    assert hero(item("helmet", {"health": -1000})).health == 1


def test_gathering_wears_armor_only_where_nothing_is_in_its_way():
    hat = item("helmet")
    gathered, _ = gear.gather(hero(GREAT), map(gear.brand_new, (hat, hat, SHIELD)))
    assert slots(gathered) == {"main_hand": GREAT, "helmet": hat}
    assert [owned.item for owned in gathered.backpack] == [hat, SHIELD]


def test_a_comparison_counts_everything_that_would_come_off():
    armed = hero(SWORD, SHIELD)
    moved = comparison.changes(armed, comparison.totals(armed), gear.brand_new(GREAT), "main_hand")
    assert moved == {"melee": 5, "protection": -0.25}
    assert not comparison.is_better(moved)


def test_a_fresh_copy_is_better_than_a_worn_one():
    lid = item("shield", durability=30)
    worn, _ = gear.put_on(hero(), replace(gear.brand_new(lid), durability=2))
    moved = comparison.changes(worn, comparison.totals(worn), gear.brand_new(lid), "off_hand")
    assert (moved, comparison.is_better(moved)) == ({"durability": 28}, True)


@seeded(60)
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 20), st.integers(0, 2)), min_size=15))
def test_no_handling_of_gear_makes_or_loses_an_item_shares_a_slot_or_heals(steps):
    everything = [SWORD, LIGHT, LIGHT, GREAT, SHIELD, GIRDLE, GIRDLE]
    who = hero(health=50)
    floor = [replace(gear.brand_new(thing), id=n) for n, thing in enumerate(everything, 1)]
    for action, which, hand in steps:
        slot, pile = ("", "main_hand", "off_hand")[hand], floor if action < 2 else who.items
        if not pile:
            continue
        thing = pile[which % len(pile)]
        with suppress(Refused):
            who, dropped = (
                lambda h, t, s: gear.stow(h, [t]),
                gear.put_on,
                gear.equip,
                lambda h, t, s: gear.take_off(h, t),
                lambda h, t, s: gear.drop(h, t),
            )[action](who, thing, slot)
            floor = [other for other in floor if action >= 2 or other != thing] + list(dropped)
        assert Counter(thing.item for thing in (*who.items, *floor)) == Counter(everything)
        assert len(slots(who)) == len(who.worn)
        assert slots(who).get("main_hand") != GREAT or "off_hand" not in slots(who)
        assert who.health == 50
