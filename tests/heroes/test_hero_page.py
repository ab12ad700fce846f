import re

import pytest
from django.db import IntegrityError

from dragons.catalog.models import Perk, Revision
from dragons.heroes.lineage import heir_name
from tests.factories import make_hero, named
from tests.world.delving import Delver, words

pytestmark = pytest.mark.django_db


def test_the_sheet_says_where_each_modifier_comes_from_and_how_items_compare():
    me = Delver()
    me.give("Gravedigger's Gauntlets", "gloves", durability=4)
    me.give("Oven Gloves")
    page = " ".join(re.sub(r"<[^>]+>", " ", me.page("/hero/")).split())
    assert "Strength 10 +2 Gravedigger's Gauntlets 12" in page
    assert "Health 36 +56 Warrior 92" in page
    assert "vs Gravedigger's Gauntlets: −17% melee damage" in page
    assert "4/55 durability, about to break" in page
    assert "100 to level 3" in page


def test_a_spare_of_what_is_worn_is_pointed_out_only_when_that_is_about_to_break():
    def pointed_out(durability):
        me = Delver()
        me.give("Oven Gloves", "gloves", durability=durability)
        me.give("Oven Gloves")
        me.give("Peacock Coat")
        return "Better gear in your pack" in me.page()

    assert (pointed_out(12), pointed_out(3)) == (False, True)


def test_the_cards_on_offer_follow_a_change_of_gear():
    me = Delver(experience=1500)
    Perk.objects.exclude(teaches__stance="strike", teaches__kind="melee").update(retired=True)
    Revision.bump()
    before = me.page("/hero/")
    me.post(f"/hero/{me.pk}/do/equip/", thing=me.give("Last Word"))
    cards = [
        re.search('id="training".*?</section>', page, re.S)[0]
        for page in (before, me.page("/hero/"))
    ]
    assert re.findall(r"\d+ [a-z ]*damage", cards[0]) != re.findall(r"\d+ [a-z ]*damage", cards[1])


def test_the_database_itself_refuses_two_items_in_a_slot():
    with pytest.raises(IntegrityError):
        Delver().give("Peacock Coat", "clothes")


def test_a_player_keeps_several_heroes_and_switches_between_them(client):
    first = make_hero()
    client.force_login(first.player)
    ranger = named(Delver(first).catalog.classes, "Ranger")
    client.post("/hero/new/", {"hero_class": ranger.id, "hero_name": "<b>Aloy"})
    assert "<h1><bdi>&lt;b&gt;Aloy" in client.get("/hero/").content.decode()
    assert ">Start<" in words(client.get("/dungeon/", follow=True))
    client.post(f"/hero/{first.pk}/play/")
    assert "Depth 1<" in words(client.get("/dungeon/", follow=True))


def test_an_heir_takes_the_next_number_within_the_length_of_a_name():
    assert [heir_name(name) for name in ("Kratos", "Kratos 9")] == ["Kratos 2", "Kratos 10"]
    assert heir_name("x" * 24) == "x" * 22 + " 2"


def test_an_item_is_no_more_durable_than_the_host_now_makes_it():
    me = Delver()
    me.give("Sword", durability=9999)
    full = me.owned("Sword")[0].item.durability
    assert f"{full}/{full} durability" in me.page("/hero/")


def test_in_mid_fight_the_hero_page_does_not_show_the_health_from_before_it():
    me = Delver()
    assert "</b>/90 health" in me.page("/hero/")
    me.open(me.approach(lambda room: room.enemies))
    assert "</b>/90 health" not in me.page("/hero/")
