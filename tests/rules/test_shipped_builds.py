"""The shipped relics, upgrades and monsters, and the actions and conditions that they use."""

from collections import Counter

import pytest
from msgspec.structs import replace

from dragons.rules.combat import engine, previews, words
from dragons.rules.combat.fight import Pick, legal_moves
from dragons.rules.combat.fighters import delver
from dragons.rules.content import offered
from dragons.rules.dice import QuickDice
from dragons.rules.dungeon import rewards, rooms
from dragons.rules.heroes import gear, relics
from dragons.rules.heroes.hero import Owned
from tests.factories import named
from tests.rules.factories import JAB, SLASH, SMASH, Skirmish, ann, bob, novice


def holding(catalog, *names, **changes):
    hero = replace(novice(catalog, "Warrior", "Ann"), **changes)
    for name in names:
        hero = relics.gain(hero, named(catalog.relics, name))
    return hero


def owned(catalog, name, slot=None, **changes):
    return replace(gear.brand_new(named(catalog.items, name)), slot=slot, **changes)


def first_blow(hero):
    skirmish = Skirmish(fighter := delver(hero), bob(SLASH, health=1000))
    skirmish.play(fighter.moves[0], None)
    return 1000 - skirmish.health[1]


def test_each_class_has_three_builds_and_each_move_that_a_hero_can_learn_two_upgrades(catalog):
    pickable = [r for r in offered(catalog.relics) if r.found in ("elite", "dragon")]
    assert len([relic for relic in pickable if relic.effects]) >= 48
    for hero_class in catalog.classes.values():
        builds = Counter(r.build for r in pickable if r.hero_class_id == hero_class.id)
        assert sorted(builds.values()) == [4, 4, 4]
        assert {p.build for p in catalog.perks.values() if p.teaches} >= set(builds)
        start = rewards.offer_in(
            novice(catalog, hero_class.name), "s", rooms.Room(1, 0, "entrance"), catalog
        )
        assert {relic.build for relic in start.offer} == set(builds)
    taught = [each.teaches for each in (*catalog.perks.values(), *catalog.items.values())]
    moves = [move for each in catalog.classes.values() for move in each.moves]
    assert {len(catalog.upgrades_of[move.id]) for move in moves + taught if move} == {2}


@pytest.mark.parametrize(("kind", "cursed"), [("elite", 0), ("dragon", 1), ("hoard", 2)])
def test_elites_and_dragons_offer_three_relics_and_a_dragons_own_are_cursed(catalog, kind, cursed):
    offer = rewards.offer_in(holding(catalog), "s", rooms.Room(10, 0, kind), catalog).offer
    assert (len(offer), sum(bool(relic.curses) for relic in offer)) == (3, cursed)


def test_relics_feed_each_other(catalog):
    assert first_blow(holding(catalog, "Measuring Spoon")) == 40
    assert first_blow(holding(catalog, "Pet Adder")) == 40
    assert first_blow(holding(catalog, "Pet Adder", "Measuring Spoon")) == 52


def test_relics_ask_about_clothes_weight_and_wear(catalog):
    coat, plate = owned(catalog, "Peacock Coat", "clothes"), owned(catalog, "Emeritus Plate")
    pan = owned(catalog, "Saucepan", "helmet")
    for relic, suits, spoils in (
        ("Hair Shirt", (), (coat,)),
        ("Single Feather", (), (plate, plate)),
        ("Jagged Edge", (replace(pan, durability=5),), (pan,)),
    ):
        blows = [first_blow(holding(catalog, relic, items=items)) for items in (suits, spoils)]
        assert blows[0] > blows[1] == 40


@pytest.mark.parametrize(("relic", "left"), [("Darning Egg", 7), ("Moths", 4)])
def test_a_kill_can_mend_or_wear_gear(catalog, relic, left):
    pan = Owned(named(catalog.items, "Saucepan"), 5, "helmet")
    skirmish = Skirmish(me := delver(holding(catalog, relic, items=(pan,))), bob(SLASH, health=1))
    skirmish.play(me.moves[0], None)
    assert skirmish.fight.states[0].durability == (left,)


def test_a_burst_deals_all_of_a_status_at_once_and_ends_it(catalog):
    cut, tap = (named(catalog.moves, name) for name in ("ragged cut", "turn the tap"))
    skirmish = Skirmish(ann(cut, tap), bob(SLASH, health=500))
    skirmish.play(cut, None)
    assert skirmish.play(tap, None)[2:] == [
        "Bob takes 26 damage from Ann's gush",
        "Bob catches their breath",
    ]
    assert not skirmish.fight.states[1].statuses


def test_a_block_can_ready_the_guard_again(catalog):
    guard = named(catalog.moves, "stand firm")
    for names, ready in ((("Revolving Door",), True), ((), False)):
        skirmish = Skirmish(delver(holding(catalog, *names, spells=(guard,))), bob(SLASH))
        skirmish.play(guard, SLASH)
        assert (2 in legal_moves(skirmish.fight, 0)) == ready


def test_winding_up_and_interrupting_are_moments(catalog):
    me = delver(holding(catalog, "Folding Stool", "Heckler's Handbook", spells=(SMASH, JAB)))
    skirmish = Skirmish(me, bob(SMASH, health=500))
    assert "Ann is warded" in skirmish.play(SMASH, SMASH)
    assert "Bob takes 45 damage from Ann's Heckler's Handbook" in skirmish.play(JAB, SMASH)


def test_whom_to_kill_first_matters(catalog):
    pack = tuple(named(catalog.monsters, name) for name in ("Moss Wolf", "Nursecap"))
    for target, avenged in ((1, False), (2, True)):
        skirmish = Skirmish(
            ann(doom := replace(SLASH, power=999)),
            *rooms.foes(rooms.Room(2, 0, "fight", pack), catalog),
        )
        assert ("Moss Wolf is focused" in skirmish.play((doom, target), None, None)) == avenged


def test_an_elite_has_a_trait_and_a_dragon_a_mechanic_and_a_line_of_its_own(catalog):
    rat = (named(catalog.monsters, "Cellar Rat"),)
    elites = [rooms.foes(rooms.Room(depth, 0, "elite", rat), catalog)[0] for depth in range(5, 30)]
    assert len({elite.name for elite in elites}) > 5
    for elite in elites:
        trait = named(catalog.traits, elite.name.removesuffix(" Cellar Rat"))
        assert trait.effects[0].name in [effect.name for effect in elite.stats.effects]
    dragons = [region.dragon for region in catalog.regions.values()]
    assert all(dragon.boss and dragon.says and dragon.effects for dragon in dragons)
    assert len({dragon.effects for dragon in dragons}) == len(dragons)


def test_a_monsters_rules_call_its_foe_the_hero(catalog):
    room = rooms.Room(2, 0, "fight", (named(catalog.monsters, "Pickled Slime"),))
    [slime] = rooms.foes(room, catalog)
    assert "every hero is chilled" in words.foe_rules(slime.stats.effects, slime.stats.might)


@pytest.mark.parametrize(("share", "times"), [(1, 3), (0.5, 2), (0.2, 1)])
def test_an_intent_counts_each_of_a_hydras_heads(catalog, share, times):
    room = rooms.Room(20, 0, "dragon", (named(catalog.monsters, "The Committee"),))
    [hydra] = rooms.foes(room, catalog)
    hero = replace(ann(JAB), stats=replace(ann(JAB).stats, health=9999))
    fight = engine.begin((hero, replace(hydra, health=int(share * hydra.stats.health))))
    _, events = engine.play(fight, {1: Pick(0)}, QuickDice(1))
    struck = sum(event.what in ("hit", "miss") for event in events)
    assert 1 + previews.repeats(fight, 1, hydra.moves[0]) == struck == times
