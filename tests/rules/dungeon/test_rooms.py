import pytest

from dragons.rules.content import is_armor
from dragons.rules.dungeon import rooms
from dragons.rules.dungeon.journey import Growth, Journey
from dragons.rules.dungeon.loot import loot_in
from dragons.rules.dungeon.route import Route
from dragons.rules.heroes import gear
from dragons.rules.simulate import delves


def every_room(catalog, seed="seed", depths=range(2, 82)):
    route = Route(seed, Journey(), catalog)
    return [room for depth in depths for lane in (0, 3) for room in route.doors(depth - 1, lane)]


def test_a_hint_is_honest(catalog):
    for room in every_room(catalog):
        assert bool(room.enemies) == (room.kind in ("fight", "elite", "dragon", "hoard"))
        assert bool(room.clerks) == (room.kind == "clerk")
        assert len({foe.name for foe in rooms.foes(room, catalog)}) == len(room.enemies) <= 4


def test_every_tenth_room_holds_its_regions_dragon_and_no_other_does(catalog):
    for room in every_room(catalog):
        if room.depth % 10 == 1:
            continue  # Each of its doors leads to another region.
        region = rooms.region_at(room.depth, catalog)
        assert (region.dragon in room.enemies) == (room.depth % 10 == 0)
        assert set(room.enemies) <= {*region.monsters, region.dragon}


def test_the_regions_come_round_again_stronger(catalog):
    lap = 10 * len(catalog.regions)
    first, again = (every_room(catalog, depths=[depth])[0] for depth in (10, 10 + lap))
    assert first.enemies == again.enemies
    [young], [old] = rooms.foes(first, catalog), rooms.foes(again, catalog)
    assert old.stats.health > young.stats.health
    assert old.stats.damage["melee"] > young.stats.damage["melee"]


def test_monster_experience_grows_linearly_with_depth(catalog):
    monster = next(iter(catalog.regions.values())).monsters[0]
    lairs = (rooms.Room(depth, 0, "fight", (monster,)) for depth in (1, 101, 201))
    near, middle, far = (rooms.foes(room, catalog)[0].experience for room in lairs)
    assert far - middle == pytest.approx(middle - near, abs=1)
    assert middle > near


def test_enemies_drop_armor_and_never_weapons(catalog):
    fights = [room for room in every_room(catalog) if room.enemies]
    dropped = [thing.item for room in fights for thing in loot_in("seed", room, catalog).things]
    assert sum(map(is_armor, dropped)) > len(fights) / 3
    assert not [item for item in dropped if item.type == "weapon"]


@pytest.mark.parametrize("depth", [10_000, 1_000_000, 1_000_003])
def test_nothing_overflows_far_down(catalog, depth):
    for room in every_room(catalog, depths=[depth]):
        assert loot_in("seed", room, catalog).gold < 2**53
        for foe in rooms.foes(room, catalog):
            assert 0 < max(foe.stats.health, foe.experience, foe.stats.damage["fire"]) < 2**53


def test_the_shipped_dungeon_is_as_large_as_promised(catalog):
    regions = catalog.regions.values()
    dwellers = {monster for region in regions for monster in region.monsters}
    assert len(regions) >= 5
    assert len({(m.moves, m.enraged_moves, m.tactic) for m in dwellers}) >= 20
    assert len({region.dragon for region in regions}) >= 8
    assert min(len(catalog.items) - 50, len(catalog.perks) - 12, len(catalog.clerks) - 4) >= 0
    assert {item.type for item in catalog.items.values()} >= set(gear.SLOT_OF)


@pytest.mark.slow
def test_careful_play_goes_far_deeper_than_random_play_and_levels_early(catalog):
    for hero_class in catalog.classes.values():
        careful = delves.simulate(delves.Plan(hero_class), catalog, 3)
        random = delves.simulate(delves.Plan(hero_class, "random"), catalog, 7)
        assert careful.median_depth > 2 * random.median_depth
        assert careful.latest_first_level_room <= 5
        assert 3 <= careful.median_fight_rounds <= 6
        assert random == delves.simulate(delves.Plan(hero_class, "random"), catalog, 7)


def test_monsters_grow_on_from_what_a_run_is_inured_to_and_never_past_the_usual(catalog):
    def foe(depth, inured=None):
        room = rooms.Room(depth, 0, "fight", rooms.region_at(1, catalog).monsters[:1])
        return rooms.foes(room, catalog, inured)[0].stats

    fresh, gentle = foe(1), Growth(25, 3, 8)
    assert foe(25, gentle).health == 3 * fresh.health
    assert foe(25, gentle).might == pytest.approx(8 * fresh.might)
    assert foe(25, gentle).health < foe(35, gentle).health < foe(35).health
    assert foe(35, Growth(25, 300, 800)) == foe(35)
