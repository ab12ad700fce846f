from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from dragons.rules.dungeon import terms
from dragons.rules.dungeon.chart import DANGERS, LONGEST_LULL
from dragons.rules.dungeon.route import Route
from dragons.rules.heroes.sheet import new_hero
from dragons.rules.refusal import Refused
from tests.factories import named


def wander(catalog, seed, deepest=42, **terms_of):
    """A route, and for each depth from 2 on, its doors and the one taken at random."""
    route, steps, lane = Route(str(seed), terms.new_journey(catalog, **terms_of), catalog), [], 0
    random = Random(seed)
    for depth in range(1, deepest):
        doors = route.doors(depth, lane)
        route.enter(room := random.choice(doors))
        steps.append((doors, room))
        lane = room.door
    return route, steps


@pytest.fixture
def walks(catalog):
    return [wander(catalog, seed) for seed in range(25)]


def test_doors_follow_from_the_seed_and_are_those_that_the_map_showed_at_the_start(catalog, walks):
    assert walks[0][1] == wander(catalog, 0)[1] != walks[1][1]
    for route, steps in walks:
        fresh = Route(route.seed, terms.new_journey(catalog), catalog)
        for doors, room in steps:
            assert len(doors) in ((1,) if room.kind == "master" else (2, 3))
            assert all(fresh.row(door.depth).kinds[door.door] == door.kind for door in doors)


def test_no_two_doors_hide_the_same_thing(walks):
    alike = []
    for route, steps in walks:
        for doors, room in steps:
            behind = {(door.kind, *sorted(m.id for m in door.enemies)) for door in doors}
            assert len(behind) == len(doors)
            if room.depth > 4 and len(doors) > 1 and not route.row(room.depth).forks:
                alike.append(len({door.kind for door in doors}) == 1)
    assert sum(alike) / len(alike) < 0.05


def test_every_kind_of_room_is_met_and_no_path_avoids_fights(walks):
    kinds = Counter(room.kind for _, steps in walks for _, room in steps)
    assert set(kinds) >= {"fight", "elite", "event", "camp", "clerk", "treasure", "shrine"}
    for _, steps in walks:
        lull = 0
        for doors, room in steps:
            lull = 0 if room.enemies else lull + 1
            assert lull <= LONGEST_LULL or room.depth % 10 == 9
            assert room.kind in DANGERS or room.depth > 4
            assert room.depth % 10 != 9 or {door.kind for door in doors} == {"camp", "clerk"}


def test_after_a_dragon_there_are_two_new_regions_and_the_one_chosen_holds(walks):
    for route, steps in walks:
        regions = [route.region(depth) for depth in (10, 20, 30, 40)]
        assert len(set(regions)) == 4
        for (_, dragon), (doors, room) in pairwise(steps[:20]):
            if dragon.depth % 10 == 0:
                fork = route.fork(room.depth)
                assert fork[0] != fork[1]
                assert route.region(room.depth + 9) == fork[room.door]
                assert all(set(door.enemies) <= set(fork[door.door].monsters) for door in doors)
    assert len({route.region(20) for route, _ in walks}) >= 5


def test_the_dragon_master_comes_once_after_three_regions_and_the_way_goes_on(walks):
    for route, steps in walks:
        [last] = [room for _, room in steps if room.kind == "master"]
        assert (last.depth, last.enemies[0].name) == (32, "Dragon Master")
        assert not route.won
        route.count(last)
        assert route.won
        assert steps[40 - 2][1].enemies[0] == route.region(40).dragon


def test_a_catalog_with_no_adventure_or_events_has_an_endless_dungeon(catalog):
    _, steps = wander(replace(catalog, adventures={}, events={}), 0)
    assert not {"master", "event"} & {door.kind for doors, _ in steps for door in doors}


def test_each_difficulty_adds_its_rule_to_those_before_it(catalog):
    def felt(difficulty):
        route, steps = wander(catalog, 0, 11, difficulty=difficulty)
        hero, _ = route.set_out(new_hero("Kratos", named(catalog.classes, "Warrior")))
        effects = {e for _, room in steps for foe in route.foes(room) for e in foe.stats.effects}
        pacing = route.catalog.pacing
        changed = {
            s for s in pacing.__struct_fields__ if getattr(pacing, s) != getattr(catalog.pacing, s)
        }
        return effects | changed | set(hero.relics)

    assert len(catalog.difficulties) == 10
    assert all(easier < harder for easier, harder in pairwise(map(felt, range(11))))
    with pytest.raises(Refused, match="from 0 to 10"):
        terms.new_journey(catalog, 11)


def test_what_an_achievement_unlocks_is_out_of_a_run_until_it_is_earned(catalog):
    def out_of_play(earned):
        seen = Route("", terms.new_journey(catalog, earned=earned), catalog).catalog
        return {
            row.name
            for table in (seen.relics, seen.events)
            for row in table.values()
            if row.retired
        }

    assert out_of_play(None) == out_of_play(catalog.achievements) == set()
    for table, key in ((catalog.relics, "relic_id"), (catalog.events, "event_id")):
        feat = next(each for each in catalog.achievements.values() if getattr(each, key))
        assert table[getattr(feat, key)].name in out_of_play(()) - out_of_play({feat.id})
    magpie = named(catalog.achievements, "Magpie")
    assert out_of_play(()) - out_of_play({magpie.id}) == {catalog.relics[magpie.relic_id].name}
