"""Relics, upgrades, and the moves that a hero carries."""

import pytest
from msgspec.structs import replace

from dragons.rules.combat.fighters import delver, hero_fighter
from dragons.rules.content import Bonuses, Relic, Upgrade
from dragons.rules.dice import SeededDice
from dragons.rules.effects import Effect
from dragons.rules.heroes import gear, relics, spellbook
from dragons.rules.moves import Move
from dragons.rules.refusal import Refused
from tests.rules.factories import BLEED, novice

SIP = Effect("sip", "foe_falls", "heal", 5)
LIMP = Relic(id=1, name="Limp", found="curse", bonuses=Bonuses(health=-30), capacity=-10)
CUP = Relic(id=2, name="Cup", effects=(SIP,), curses=(LIMP,))
TRINKETS = [Relic(id=10 + n, name=f"Trinket {n}", build="Odd" * (n < 2)) for n in range(9)]


@pytest.fixture
def hero(catalog):
    return novice(catalog, "Warrior")


def test_a_relic_brings_its_curse_and_neither_is_held_twice(hero):
    cursed = relics.gain(relics.gain(hero, CUP), CUP)
    assert [relic.name for relic in cursed.relics] == ["Cup", "Limp"]
    assert (cursed.health, gear.capacity(cursed)) == (60, gear.capacity(hero) - 10)
    assert delver(relics.lose(cursed, LIMP)).stats.health == 90


def test_relics_act_in_the_dungeon_and_not_in_duels(hero):
    cursed = relics.gain(hero, CUP)
    assert [effect.source for effect in delver(cursed).stats.effects] == ["Cup"]
    assert hero_fighter(cursed) == hero_fighter(hero)


def test_one_of_three_different_relics_is_taken_and_the_first_suits_the_build(hero):
    hero = relics.gain(hero, TRINKETS[0])
    for seed in range(20):
        offered = relics.offer(hero, TRINKETS[1:], SeededDice(str(seed), "offer"))
        assert offered.offer[0] == TRINKETS[1]
        assert len(set(offered.offer)) == 3
    taken = relics.take(offered, offered.offer[2].id)
    assert (taken.relics[-1], taken.offer) == (offered.offer[2], ())
    with pytest.raises(Refused, match="not on offer"):
        relics.take(taken, TRINKETS[1].id)


def test_a_move_is_upgraded_in_one_of_its_two_ways(hero, catalog):
    ways = {1: Upgrade(id=1, name="heavy", power=25), 2: Upgrade(id=2, name="keen", status=BLEED)}
    sword = hero.moves[0]
    catalog = replace(catalog, upgrades=ways, upgrades_of={sword.id: (1, 2)})
    heavy = spellbook.upgrade(hero, sword.id, 1, catalog)
    assert delver(heavy).moves[0] == replace(sword, name="heavy sword attack", power=50)
    assert spellbook.upgrade(hero, sword.id, 2, catalog).moves[0].status == BLEED
    with pytest.raises(Refused, match="not on offer"):
        spellbook.upgrade(heavy, sword.id, 2, catalog)


def test_no_upgrade_makes_a_guard_block_more_than_90_percent():
    assert Upgrade(name="stout", power=50).of(Move("guard", "guard", power=80)).power == 90


def test_a_hero_knows_any_number_of_moves_and_carries_six(hero):
    spells = tuple(Move(f"spell {n}", power=9, mana=1, id=9000 + n) for n in range(7))
    hero = replace(hero, spells=spells)
    assert (len(hero.moves), hero_fighter(hero).moves) == (9, hero.moves[:6])
    chosen = (hero.moves[0], *spells[-2:])
    assert spellbook.carrying(hero, {move.id for move in chosen}).carried == chosen
    for wrong, why in ((hero.moves, "can carry 6"), (spells[:2], "costs no mana")):
        with pytest.raises(Refused, match=why):
            spellbook.carrying(hero, {move.id for move in wrong})


def test_a_class_gets_its_share_of_a_formats_extra_health(hero):
    frail = replace(hero, hero_class=replace(hero.hero_class, stamina=50))
    assert [hero_fighter(frail, 0, factor).stats.health for factor in (1, 4)] == [90, 225]
    assert hero_fighter(hero, 0, 4).stats.health == 360
