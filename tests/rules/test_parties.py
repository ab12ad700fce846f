from itertools import pairwise

import pytest
from msgspec.structs import replace

from dragons.rules.ai.teamplay import cautious
from dragons.rules.combat.conditions import sets_up
from dragons.rules.combat.fight import Outcome, Pick, obstacles
from dragons.rules.combat.fighters import delver, monster_fighter
from dragons.rules.content import offered
from dragons.rules.dungeon import rewards
from dragons.rules.dungeon.aftermath import aftermath
from dragons.rules.dungeon.party_fights import delve_fighters, scaled
from dragons.rules.dungeon.rooms import Room
from dragons.rules.dungeon.terms import new_journey
from dragons.rules.dungeon.votes import Ballot, Vote, leaders
from dragons.rules.effects import Effect, sourced
from dragons.rules.heroes import relics
from dragons.rules.heroes.sheet import new_hero
from dragons.rules.moves import FLEE, RAISE, Move
from dragons.rules.pacing import Pacing
from dragons.rules.simulate.reckless import Reckless
from tests.factories import named
from tests.rules.dungeon import makers
from tests.rules.factories import (
    CHILL,
    GUARD,
    JAB,
    MEND,
    SLASH,
    SMASH,
    Skirmish,
    ann,
    bob,
    fighter,
    preview,
    status,
)

CRUSH = Move("crush", power=200)


def cid(*moves, **numbers):
    return fighter("Cid", *moves, speed=55, **numbers)


def test_a_party_of_one_fights_as_a_hero_alone(catalog):
    hero, master = makers.hero(), monster_fighter(named(catalog.monsters, "Dragon Master"))
    assert delve_fighters([hero], [master], 32, catalog) == (delver(hero), master)


def test_monsters_grow_with_the_party_and_so_shrink_when_someone_leaves(catalog):
    master = monster_fighter(named(catalog.monsters, "Dragon Master"))
    met = [
        delve_fighters([makers.hero()] * size, [master], 32, catalog)[-1] for size in (1, 2, 3, 4)
    ]
    for smaller, larger in pairwise(met):
        assert larger.stats.health > smaller.stats.health
        assert larger.moves[0].power > smaller.moves[0].power
        assert larger.experience == smaller.experience
        assert larger.tactic


def test_monsters_grow_with_the_party_the_more_so_the_deeper_it_goes():
    rat = monster_fighter(makers.monster(power=100))
    [near], [far] = (scaled([rat], 2, depth) for depth in (2, 30))
    assert far.stats.health > near.stats.health
    assert far.moves[0].power > near.moves[0].power


def test_a_blow_at_one_hero_grazes_the_rest_and_a_shield_covers_only_one():
    swing = replace(SLASH, grazes=50, status=CHILL)
    skirmish = Skirmish(ann(GUARD), cid(SLASH), bob(swing))
    assert "Ann is chilled" not in skirmish.play(None, None, (swing, 1))
    assert skirmish.health[:2] == [90, 80]
    skirmish.play((GUARD, 1), None, (swing, 1))
    assert skirmish.health[:2] == [80, 76]


def test_only_a_blow_at_one_hero_of_a_party_grazes(catalog):
    bite = makers.monster().moves[0]
    rat = monster_fighter(replace(makers.monster(), moves=(bite, replace(bite, area=True), MEND)))
    *_, met = delve_fighters([makers.hero()] * 2, [rat], 2, catalog)
    assert [move.grazes for move in met.moves] == [50, 0, 0]


def test_a_fallen_ally_is_raised_with_half_of_what_the_raiser_has_left():
    skirmish = Skirmish(ann(RAISE), cid(SLASH), bob(SLASH, CRUSH))
    assert obstacles(skirmish.fight, 0) == ["no one has fallen"]
    skirmish.play(None, None, (CRUSH, 1))
    log = skirmish.play(RAISE, None, (SLASH, 0))
    assert log[-1] == "Cid gets up, with 40 of Ann's health"
    skirmish.play(None, SLASH, None)
    assert skirmish.health == [40, 40, 80]


def test_raising_never_fells_the_raiser_nor_makes_health():
    skirmish = Skirmish(ann(RAISE, wounded_to=21), cid(SLASH), bob(SLASH, CRUSH))
    skirmish.play(None, None, (CRUSH, 1))
    skirmish.play(RAISE, None, (SLASH, 0))
    assert skirmish.health[:2] == [1, 0]
    assert obstacles(skirmish.fight, 0) == ["no health to spare"]


def test_of_two_who_raise_one_ally_only_the_first_pays():
    skirmish = Skirmish(ann(RAISE), cid(RAISE), fighter("Dot", SLASH, speed=9), bob(CRUSH))
    skirmish.play(None, None, None, (CRUSH, 2))
    skirmish.play((RAISE, 2), (RAISE, 2), None, None)
    assert skirmish.health[:3] == [50, 100, 50]


def test_a_party_gets_away_only_if_most_of_it_flees_at_once():
    skirmish = Skirmish(ann(FLEE), cid(FLEE), fighter("Dot", SLASH, speed=9), bob(SLASH))
    assert "Ann makes for the door, and calls to the others" in skirmish.play(FLEE, *[None] * 3)
    skirmish.play(None, FLEE, None, None)
    assert skirmish.outcome is None
    assert "Dot gets away" in skirmish.play(FLEE, FLEE, None, None)
    assert skirmish.outcome == Outcome("flight")


def test_half_of_a_party_is_too_few_to_flee():
    skirmish = Skirmish(ann(FLEE), cid(FLEE), bob(SLASH))
    skirmish.play(FLEE, None, None)
    assert skirmish.outcome is None


def test_a_set_up_adds_to_an_allys_blow_and_not_to_ones_own():
    bare = status("pin", "pinned")
    opening = Effect("opening", "defend", "boost", 50, condition="set_up", condition_status=bare)
    pin = Move("pin", power=10, status=replace(bare, effects=(opening,)))
    skirmish = Skirmish(ann(SLASH, pin), cid(SLASH), bob(SLASH))
    skirmish.play(pin, None, None)
    assert [preview(skirmish.fight, s, 0).amounts for s in (0, 1)] == [
        ((2, 20, 20),),
        ((2, 30, 30),),
    ]
    skirmish.play(SLASH, SLASH, None)
    assert skirmish.health[2] == 40


def test_helping_is_guarding_an_ally_and_not_oneself():
    thanks = Effect("thanks", "help", "heal", 5, target="ally")
    skirmish = Skirmish(
        ann(GUARD, effects=(thanks,), wounded_to=50), cid(SLASH, wounded_to=50), bob(SLASH)
    )
    skirmish.play((GUARD, 0), None, None)
    skirmish.play((GUARD, 1), None, None)
    assert skirmish.health[:2] == [50, 55]


@pytest.mark.parametrize(
    ("second_health", "endings", "healths"),
    [(90, ["victory"] * 2, [9, 90]), (1, ["death"] * 2, [0, 0])],
)
def test_the_fallen_get_up_badly_hurt_unless_all_fell(second_health, endings, healths):
    heroes = [makers.hero(health=1), makers.hero(health=second_health)]
    first, second = map(delver, heroes)
    rat = monster_fighter(makers.monster(hp=100, base_exp=10))
    skirmish = Skirmish(first, replace(second, stats=replace(second.stats, speed=44)), rat)
    bite = rat.moves[0]
    skirmish.play(None, makers.STRIKE, (bite, 0))
    skirmish.play(None, makers.STRIKE, (bite, 1) if second_health == 1 else None)
    if not skirmish.outcome:
        skirmish.play(None, makers.STRIKE, None)
    after = [aftermath(hero, skirmish.fight, Pacing(), seat) for seat, hero in enumerate(heroes)]
    assert [each.ending for each in after] == endings
    assert [each.hero.health for each in after] == healths
    assert [each.got_up for each in after] == [bool(healths[0]), False]
    assert after[0].hero.experience == after[1].hero.experience


def test_a_hero_played_cautiously_stops_a_wind_up_and_else_attacks():
    skirmish = Skirmish(ann(SLASH, JAB), cid(SLASH), bob(SMASH, health=500))
    assert cautious(skirmish.fight, 0, {2: Pick(0, 1)}) == Pick(0, 2)
    skirmish.play(None, None, (SMASH, 1))
    assert cautious(skirmish.fight, 0, {2: Pick(0, 1)}) == Pick(1, 2)


def test_a_hero_played_cautiously_shields_an_ally_who_would_fall():
    fight = Skirmish(ann(SLASH, GUARD), cid(SLASH, wounded_to=15), bob(SLASH, health=200)).fight
    assert cautious(fight, 0, {2: Pick(0, 1)}) == Pick(1, 1)


def test_a_hero_played_cautiously_follows_a_flight_and_starts_none():
    fight = Skirmish(ann(SLASH, FLEE, wounded_to=1), cid(SLASH, FLEE), bob(SLASH)).fight
    assert cautious(fight, 0, {2: Pick(0, 0)}).move == 0
    assert cautious(fight, 0, {2: Pick(0, 0), 1: Pick(1)}).move == 1


def test_every_class_is_lent_a_shield_and_a_way_to_set_up_an_ally(catalog):
    heroes = [new_hero(each.name, each) for each in offered(catalog.classes)]
    *party, _ = delve_fighters(heroes, [monster_fighter(makers.monster())], 2, catalog)
    for hero, member in zip(heroes, party, strict=True):
        shield, set_up, *rest = member.moves[len(hero.carried) :]
        assert (shield.stance, sets_up(set_up.status), rest) == ("guard", True, [RAISE, FLEE])


def test_a_partys_relics_are_one_of_each_offer_to_it_and_never_offered_to_a_hero_alone(catalog):
    hero, seen = makers.hero(), {True: [], False: []}
    for depth in range(5, 105):
        for party, found in seen.items():
            offer = rewards.offer_in(hero, "seed", Room(depth, 0, "elite"), catalog, party=party)
            found += [relic.name for relic in offer.offer if relic.found == "party"]
    assert (len(seen[True]), seen[False]) == (100, [])
    assert len(set(seen[True])) >= 10


def test_a_party_is_offered_one_of_its_relics_beside_those_of_a_build_and_a_hoard(catalog):
    hero = new_hero("Ann", named(catalog.classes, "Warrior"))
    hero = relics.gain(hero, next(r for r in relics.pool(hero, catalog, "elite") if r.build))
    offer = rewards.offer_in(hero, "seed", Room(10, 0, "hoard"), catalog, party=True).offer
    assert [relic.found for relic in offer] == ["elite", "party", "dragon"]


@pytest.mark.parametrize(("doors", "won"), [(2, "choice"), (3, "door")])
def test_a_party_walks_past_an_event_only_if_more_than_half_vote_to(doors, won):
    cast = [Vote("door", 0)] * doors + [Vote("choice", 1), Vote("choice", 2)]
    assert {vote.kind for vote in leaders(Ballot(dict(enumerate(cast))))} == {won}


def test_a_simulated_party_keeps_to_one_way_and_each_member_grows(catalog):
    journeys = [replace(new_journey(catalog), member=number) for number in (1, 2, 3)]
    classes = offered(catalog.classes)
    party = [Reckless(c, catalog, "seed", j) for c, j in zip(classes, journeys, strict=True)]
    for member in party:
        member.party = party
    assert all(party[0].walk_on() for _ in range(2))
    assert {(m.room.depth, m.room.door, m.route.journey.rounds) for m in party} == {
        (3, party[0].room.door, sum(party[0].fight_rounds))
    }
    assert len({member.hero.experience for member in party}) == 1
    assert party[0].hero.experience > 500
    assert len({member.hero.gold for member in party}) > 1


def test_each_of_a_partys_relics_acts_in_a_fight_that_has_a_little_of_everything(catalog):
    hex_, slow = Move("hex", power=1, status=CHILL), replace(SLASH, cooldown=9)
    for relic in (relic for relic in offered(catalog.relics) if relic.found == "party"):
        effects = sourced((replace(each, chance=100) for each in relic.effects), relic.name)
        skirmish = Skirmish(
            ann(SLASH, GUARD, MEND, RAISE, effects=effects, wounded_to=60),
            cid(hex_, slow, wounded_to=40),
            bob(SLASH, CRUSH, health=1000),
            fighter("Rat", SLASH, side=1, health=10, speed=1),
        )
        script = (
            ((GUARD, 1), (hex_, 2), (SLASH, 1), None),
            ((SLASH, 2), (slow, 3), (SLASH, 0), None),
            (MEND, None, (CRUSH, 1), None),
            (SLASH, None, None, None),
            (RAISE, None, None, None),
            (None, None, (CRUSH, 0), None),
        )
        log = [line for picks in script for line in skirmish.play(*picks)]
        assert f"Ann's {relic.name} takes effect" in log
