import pytest
from msgspec.structs import replace

from dragons.rules.combat.fighters import hero_fighter
from dragons.rules.heroes.levels import experience_for, spoils
from dragons.rules.raids import elders, raid_fighters
from dragons.rules.refusal import Refused
from dragons.rules.simulate import raids
from dragons.rules.simulate.veterans import veteran
from tests.factories import named
from tests.rules.factories import Skirmish, novice, preview


def novices(catalog):
    return [novice(catalog, each.name) for each in catalog.classes.values()]


def test_the_heroes_keep_their_order_and_their_moves_and_are_lent_the_partys(catalog):
    heroes = novices(catalog)
    *party, elder = raid_fighters(heroes, elders(catalog)[0], catalog)
    assert [(f.name, f.side) for f in party] == [(hero.name, 0) for hero in heroes]
    assert (elder.side, elder.name) == (1, elders(catalog)[0].name)
    for hero, fighter in zip(heroes, party, strict=True):
        shield, mend, interrupt = fighter.moves[len(hero.moves) :]
        assert fighter.moves[: len(hero.moves)] == hero.moves
        assert (shield.stance, mend.stance, interrupt.interrupts) == ("guard", "heal", True)


@pytest.mark.parametrize("size", [1, 5])
def test_a_party_is_two_to_four_heroes(catalog, size):
    with pytest.raises(Refused, match="2 to 4"):
        raid_fighters([novice(catalog, "Ranger")] * size, elders(catalog)[0], catalog)


def test_a_retired_elder_is_not_offered(catalog):
    first, *others = elders(catalog)
    monsters = catalog.monsters | {first.id: replace(first, retired=True)}
    assert elders(replace(catalog, monsters=monsters)) == others


def test_every_elder_winds_up_and_changes_as_it_weakens(catalog):
    assert len(elders(catalog)) >= 3
    for elder in elders(catalog):
        assert elder.enraged_moves != elder.moves
        for moves in (elder.moves, elder.enraged_moves):
            assert any(move.stance == "windup" for move in moves)


def test_a_newcomer_beside_a_veteran_can_take_a_blow_and_mend_as_well(catalog):
    old = veteran(named(catalog.classes, "Warrior"), 10, catalog)
    fighters = raid_fighters([old, novice(catalog, "Magician")], elders(catalog)[0], catalog)
    assert fighters[0].stats == hero_fighter(old).stats
    assert fighters[1].stats.health > 0.75 * fighters[0].stats.health
    fight = Skirmish(*fighters).fight
    mends = [preview(fight, seat, len(fighters[seat].moves) - 2).amounts[0][1] for seat in (0, 1)]
    assert mends[0] == pytest.approx(mends[1], rel=0.1)


@pytest.mark.parametrize("level", [2, 9, 40])
def test_a_victory_is_worth_half_a_level(catalog, level):
    hero = replace(novice(catalog, "Ranger"), experience=experience_for(level))
    elder = raid_fighters([hero, hero], elders(catalog)[0], catalog)[-1]
    assert 2 * spoils(elder.experience) == experience_for(level + 1) - experience_for(level)


@pytest.mark.parametrize(("size", "levels"), [(2, [2]), (3, [2]), (4, [2]), (3, [2, 8])])
def test_a_party_that_cooperates_mostly_wins_and_one_that_only_attacks_loses(catalog, size, levels):
    roster = [
        veteran(each, level, catalog) for each in catalog.classes.values() for level in levels
    ]
    plan = raids.Plan(roster, size, elders(catalog), "cooperate")
    together = raids.simulate(plan, catalog, 80)
    assert 0.52 < together.wins < 0.88
    assert 8 <= together.median_rounds <= 14
    assert raids.simulate(replace(plan, policy="attack"), catalog, 25).wins < 0.3
