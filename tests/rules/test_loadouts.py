from random import Random
from statistics import fmean, stdev

import pytest
from msgspec.structs import replace

from dragons.rules.content import Bonuses, Passive
from dragons.rules.heroes import loadouts
from dragons.rules.moves import Move
from dragons.rules.simulate import ratings, reviews, search
from dragons.rules.simulate.duels import Side, bearer
from tests.factories import named


def in_turn(work, bouts):
    return [*map(work, bouts)]


def test_each_class_picks_six_of_fourteen_moves_and_one_of_five_passives(catalog):
    assert {kit.hero_class_id for kit in catalog.kits.values()} == set(catalog.classes)
    for kit in catalog.kits.values():
        assert (len(kit.moves), len(kit.pool), len(kit.passives)) == (6, 14, 5)
        assert not loadouts.flaw(default := loadouts.default(kit), kit)
        assert not bearer(default, catalog).has_effects  # Which keeps a default duel cheap.


def test_the_dragon_masters_shipped_loadouts_are_sound_and_of_every_class(catalog):
    assert loadouts.masters(catalog) == list(catalog.loadouts.values())
    assert {each.kit_id for each in catalog.loadouts.values()} == set(catalog.kits)


def test_a_dealt_hand_has_each_role_of_the_default_and_any_move_can_come(catalog):
    for kit in catalog.kits.values():
        hands = [loadouts.dealt(kit, Random(seed)) for seed in range(80)]
        assert not any(loadouts.flaw(hand, kit) for hand in hands)
        roles = {tuple(loadouts.role(kit.pool[pk]) for pk in hand.moves) for hand in hands}
        assert roles == {tuple(map(loadouts.role, kit.moves))}
        assert {pk for hand in hands for pk in hand.moves} == set(kit.pool)
        assert len({hand.passive_id for hand in hands}) == len(kit.passives)


@pytest.mark.parametrize("moves", [(), (0,) * 6, tuple(range(1, 60))])
def test_any_code_of_a_kit_is_mended_into_a_sound_loadout(catalog, moves):
    for kit in catalog.kits.values():
        broken = replace(loadouts.default(kit), passive_id=0, moves=moves)
        assert not loadouts.flaw(loadouts.mended(broken, catalog), kit)


def test_a_loadout_needs_a_strike_that_is_always_ready(catalog):
    for kit in catalog.kits.values():
        others = [pk for pk, move in kit.pool.items() if loadouts.role(move) != loadouts.BASIC]
        loadout = replace(loadouts.default(kit), moves=tuple(others[:6]))
        assert "basic strike" in loadouts.flaw(loadout, kit)


def test_the_defaults_passive_takes_the_place_of_one_that_is_gone(catalog):
    for default in map(loadouts.default, catalog.kits.values()):
        assert loadouts.mended(replace(default, passive_id=-1), catalog) == default


def test_a_retired_class_keeps_its_kit_and_no_one_else_is_offered_it(catalog):
    kit = named(catalog.kits, "Archmage")
    retired = replace(catalog.classes[kit.hero_class_id], retired=True)
    catalog = replace(catalog, classes=catalog.classes | {retired.id: retired})
    assert loadouts.default_for(retired.id, catalog) == loadouts.default(kit)
    assert [each.name for each in loadouts.kits_in(catalog)] == ["Champion", "Sharpshooter"]


def test_a_fit_recovers_what_each_part_is_worth():
    a, b, c = ({(1, "move", pk)} for pk in range(3))
    first, second, third = ratings.fit([(a, b, 0.6), (b, c, 0.7), (c, a, 0.2)] * 500).values()
    assert (first - second, second - third) == pytest.approx((0.1, 0.2), abs=0.005)


def test_a_refit_moves_only_what_surprised():
    a, b, c = ((1, "move", pk) for pk in range(3))
    worths = ratings.refit({a: 0.1, b: 0.2, c: 0.3}, {c}, [({a}, 0.7), ({b}, 0.4)] * 500)
    assert worths == pytest.approx({a: 0.5, b: 0.2, c: 0.3}, abs=0.01)


def test_a_duel_less_its_luck_varies_less_than_its_result(catalog):
    pair = [bearer(loadouts.default(named(catalog.kits, "Champion")), catalog)] * 2
    scores = [search.skill((*pair, str(seed)))[0] for seed in range(20)]
    assert fmean(scores) == pytest.approx(0.5, abs=0.15)
    assert stdev(scores) < 0.35


def test_a_search_finds_a_planted_winner_and_leaves_out_planted_duds(catalog):
    kit = replace(named(catalog.kits, "Champion"), hp=60)
    moves = Move("nuke", power=45, id=-1), Move("wish", power=99, mana=1, id=-2)
    frail = Passive(id=-1, name="Frail", bonuses=Bonuses(health=-50))
    kit = replace(kit, moves=kit.moves[:3], spares=moves, passives=(kit.passives[0], frail))
    catalog = replace(
        catalog,
        kits={kit.id: kit},
        moves=catalog.moves | kit.pool,
        passives=catalog.passives | {frail.id: frail},
    )
    report = search.Search(catalog, [kit], 200, 0, in_turn).run()
    assert "nuke" in report.finalists[0].moves
    assert {"wish", "Frail"} <= set(report.unused)
    assert report.in_strong == 1 - len(report.unused) / 7
    assert report.best_against_strong.duels == report.rival_against_best.duels == 30


def test_a_rival_is_bred_from_what_beats_the_best_though_it_is_rated_low(catalog):
    kit = replace(named(catalog.kits, "Sharpshooter"), hp=110, spares=())
    trick = Move("trick", power=45, stance="feint", id=-1)
    wary, other = (named(catalog.passives, name) for name in ("Suspicious Mind", "Spoilsport"))
    kit = replace(kit, moves=(kit.moves[0], trick), passives=(kit.passives[0], other, wary))
    catalog = replace(catalog, kits={kit.id: kit}, moves=catalog.moves | kit.pool)
    best, worths = loadouts.default(kit), {(kit.id, "passive", wary.id): -0.03}
    hunt = search.Search(catalog, [kit], 600, 0, in_turn)
    bred = hunt.breed(best, worths)
    assert bred[0].passive_id == hunt.tryouts(best, bred[::-1]).passive_id == wary.id


@pytest.mark.slow
def test_the_review_is_honest_about_loadouts_of_any_shape(catalog):
    random, kits = Random(0), list(catalog.kits.values()) * 10
    sides = [Side(bearer(ratings.at_random(kit, random), catalog)) for kit in kits]
    assert reviews.simulate(sides, 150).mean_error < 0.07
