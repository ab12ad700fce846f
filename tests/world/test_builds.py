"""Relics, upgrades and carried moves, as they are stored and shown."""

import pytest

from dragons.catalog.models import Item, Move, Perk
from dragons.heroes import store
from dragons.heroes.models import Lesson
from dragons.rules.content import offered
from dragons.rules.dungeon import terms
from dragons.rules.heroes import relics
from tests.factories import make_adventure, named
from tests.world.delving import MIGHTY, Delver, words

pytestmark = pytest.mark.django_db


def test_a_relic_is_claimed_once_from_the_offer_and_goes_into_the_next_fight():
    me = Delver()
    first, second, _ = me.hero.offer
    assert first.blurb in me.page()
    me.do("take_relic", thing=first.id)
    assert "not on offer" in words(me.do("take_relic", thing=second.id))
    assert (me.hero.relics, me.hero.offer) == ((first,), ())
    me.open()
    assert first.name in {effect.source for effect in me.match().setup.fighters[0].stats.effects}


def test_an_offer_bars_no_door_and_an_elite_makes_the_next():
    me = Delver(**MIGHTY)
    at_the_gate = me.hero.offer
    me.walk()
    assert me.hero.offer == at_the_gate
    me.do("decline_relics")
    me.walk(me.approach(lambda room: room.kind == "elite"))
    assert len(me.hero.offer) == 3


def test_a_curse_is_stored_with_its_relic_and_can_be_lost():
    me = Delver()
    halo = named(me.catalog.relics, "Borrowed Halo")
    with store.acting(me.player, me.pk) as loaded:
        loaded.hero = relics.gain(loaded.hero, halo)
    assert [relic.name for relic in me.hero.relics] == ["Borrowed Halo", "Moths"]
    with store.acting(me.player, me.pk) as loaded:
        loaded.hero = relics.lose(loaded.hero, halo.curses[0])
    assert me.hero.relics == (halo,)


def test_a_hero_with_many_spells_keeps_them_all_and_chooses_six():
    me = Delver()
    spells = [item.teaches for item in me.catalog.items.values() if item.teaches][:6]
    Lesson.objects.bulk_create(Lesson(hero_id=me.pk, spell_id=spell.id) for spell in spells)
    page = me.page("/hero/")
    assert "6 of 6 carried" in page
    assert all(spell.name in page for spell in spells)
    assert "Leave one behind first" in words(me.do("carry", thing=spells[-1].id))
    assert f"leaves out {spells[4].name} and {spells[5].name}." in me.page()
    me.do("shelve", thing=spells[0].id)
    assert f"leaves out {spells[5].name}." in me.page()
    me.do("shelve", thing=spells[4].id)
    assert "Leave a move behind" not in me.page()
    me.do("shelve", thing=spells[1].id)
    me.do("carry", thing=spells[0].id)
    me.open()
    assert me.match().setup.fighters[0].moves[2:6] == (spells[0], *spells[2:4], spells[5])


def retire(name):
    move = Move.objects.get(name=name)
    move.retired = True
    move.save()
    return move


def test_no_perk_or_scroll_is_offered_for_a_retired_move_and_those_who_know_it_keep_it():
    me, voyage = Delver(), make_adventure()
    perk = Perk.objects.filter(teaches__isnull=False).first()
    Lesson.objects.create(hero_id=me.pk, perk=perk)
    for name, home in (("Common Scroll", None), ("Own Scroll", voyage)):
        Item.objects.create(name=name, type="scroll", price=1, teaches=perk.teaches, adventure=home)
    move = retire(perk.teaches.name)
    for catalog in (me.catalog, terms.with_all_adventures(me.catalog)):
        rows = offered(catalog.perks) + offered(catalog.items)
        assert move.pk not in [row.teaches.id for row in rows if row.teaches]
    assert move.pk in [known.id for known in me.hero.known]


def test_a_hero_whose_one_carried_attack_is_retired_takes_up_the_others():
    me = Delver()
    me.do("shelve", thing=named(me.catalog.moves, "sword of death").id)
    retire("sword attack")
    assert [move.name for move in me.hero.carried] == ["sword of death"]
