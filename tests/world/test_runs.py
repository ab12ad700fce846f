import random
import re
from uuid import UUID

import pytest

from battles import finisher
from dragons.catalog.models import Item
from dragons.heroes.models import Hero, Possession
from dragons.rules.combat.endings import tell
from dragons.rules.dungeon.loot import loot_in
from dragons.rules.heroes import gear
from tests.battles import offline
from tests.factories import make_hero
from tests.world.delving import MIGHTY, Delver, words
from world.actions import ACTIONS
from world.models import Enemy, FloorItem, Room, Run

pytestmark = pytest.mark.django_db


def test_starting_makes_a_first_room_and_hands_out_supplies_once(client):
    row = make_hero()
    client.force_login(row.player)
    assert ">Start<" in words(client.get("/dungeon/"))
    assert not Run.objects.filter(pk=row.pk).exists()
    for _ in range(2):
        assert "Depth 1<" in words(client.post(f"/dungeon/{row.pk}/start/", follow=True))
    me = Delver(row)
    assert (me.hero.gold, len(me.owned("Health Potion"))) == (me.catalog.pacing.starting_gold, 2)
    [first] = me.run.rooms.all()
    assert isinstance(first.pk, UUID)
    assert (first.previous, first.clerks.count(), first.enemies.count()) == (None, 1, 0)


def test_the_door_opened_becomes_the_next_room_and_holds_what_it_hinted():
    me = Delver(**MIGHTY)
    first, hinted = me.place.here, me.place.doors()[1]
    assert all(monster.name in me.page() for monster in hinted.enemies)
    me.open(1)
    assert f'data-path="/battles/{me.row.battle_code}/"' in me.page()
    room = Room.objects.get(pk=first.pk).next
    assert (room.previous, room.depth) == (first, 2)
    assert [e.monster_id for e in room.enemies.all()] == [m.id for m in hinted.enemies]


def test_a_victory_shows_its_kills_and_level_pays_once_and_leaves_its_loot():
    me = Delver(experience=1499, strength=100)
    gold, loot = me.hero.gold, loot_in("seed", me.place.doors()[0], me.catalog)
    me.open()
    match = me.match()
    lines = " ".join(offline.told(match, offline.play_out(match).payout.lines))
    assert finisher.finish(match, match.fight.outcome) is None
    assert "Kratos killed" in lines
    assert "Kratos reached level 3!" in lines
    assert lines in me.page()
    assert me.hero.gold == gold + loot.gold
    assert [thing.item for thing in me.place.floor()] == [thing.item for thing in loot.things]


def test_neither_loot_nor_an_unspent_pick_bars_a_door():
    me = Delver(**MIGHTY)
    me.do("drop", thing=me.owned("Ration")[0].id)
    assert "Pick one" in me.page()
    me.walk()
    assert me.place.here.depth == 2
    assert FloorItem.objects.filter(room__run=me.pk, room__depth=1).count() == 1


def test_after_a_flight_the_same_room_waits_with_the_living_healed_and_the_dead_dead():
    me = Delver(experience=10**7, health=2000)
    me.open(me.approach(lambda room: len(room.enemies) == 2 and room.enemies[1].hp > 60))
    match, depth = me.match(), me.run.depth
    survivor = match.setup.fighters[2]
    while match.fight.states[2].health == survivor.stats.health:
        offline.play(match, 0)
    me.flee(match)
    assert (me.place.here.depth, len(me.place.doors()), me.run.kills) == (depth - 1, 1, 1)
    assert me.open(me.place.ahead.door + 1).status_code == 409
    me.open()
    assert me.match().setup.fighters[1:] == (survivor,)
    assert me.run.rooms.count() == depth


def test_a_fight_that_the_host_ends_is_a_flight():
    me = Delver()
    me.open()
    finisher.abandon(me.row.battle_code)
    assert (me.row.battle_code, me.row.died, me.place.ahead.depth) == ("", None, 2)


def test_a_door_sent_twice_opens_once():
    me = Delver()
    door = me.approach(lambda room: room.kind == "treasure")
    depth, gold = me.run.depth, me.hero.gold
    loot = loot_in("seed", me.place.doors()[door], me.catalog)
    sent = [me.post(f"/dungeon/{me.pk}/open/", depth=depth, door=door) for _ in range(2)]
    assert [response.status_code for response in sent] == [200, 200]
    assert (me.run.depth, me.hero.gold) == (depth + 1, gold + loot.gold)
    assert len(me.place.floor()) == len(loot.things) > 0


def test_everything_is_refused_during_a_fight_with_a_link_to_it():
    me = Delver()
    me.open()
    before, link = me.hero, f"/battles/{me.row.battle_code}/"
    tries = [me.do(action, thing=before.items[0].id, choice="strength") for action in ACTIONS]
    for response in (*tries, me.open(9), me.trade("arrive"), me.trade("buy")):
        assert (response.status_code, link in words(response)) == (409, True)
    assert me.hero == before
    assert link in me.page("/dungeon/")
    assert link in me.page(me.counter)


def test_resting_closes_the_doors_and_walking_on_opens_them():
    me = Delver(**MIGHTY)
    me.set(health=1000)
    me.do("rest")
    assert me.place.here.closed
    assert (me.hero.health > 1000, len(me.owned("Ration"))) == (True, 1)
    me.open()
    assert not me.place.here.closed


def test_a_shrine_gives_one_blessing():
    me = Delver()
    assert me.do("pray", choice="offering").status_code == 409
    me.walk(me.approach(lambda room: room.kind == "shrine"))
    assert "grants one blessing" in me.page()
    assert [me.do("pray", choice=c).status_code for c in ("offering", "healing")] == [200, 409]


def test_what_does_not_fit_stays_on_the_floor():
    me = Delver()
    for _ in range(5):
        me.give("Portcullis Blade")
    me.do("take_off", thing=me.hero.worn[0].id)
    [tunic] = me.place.floor()
    assert "no room" in words(me.do("pick_up", thing=tunic.id))
    assert "backpack is full" in words(me.do("take_all"))
    me.do("put_on", thing=me.place.floor()[0].id)
    assert (me.hero.worn[0].item, me.place.floor()) == (tunic.item, [])


def test_death_is_final_with_a_recap_a_place_in_the_hall_and_an_heir_in_one_click():
    me = Delver()
    me.set(health=1)
    me.descend_to(9)
    killer = me.place.doors()[0].enemies[0].name
    assert f"Kratos died at depth 10, killed by {killer}." == tell(
        me.walk().payout.lines[-1], ["Kratos"]
    )
    recap = me.page("/dungeon/")
    for shown in (killer, "Hits Kratos", "The build", "Number 1 in the hall", ">New hero<"):
        assert shown in recap
    assert me.player.name in me.page("/dungeon/fame/")
    assert "is dead" in words(me.open(9))
    for _ in range(2):
        me.post(f"/hero/{me.pk}/heir/")
    assert [h.name for h in Hero.objects.filter(player=me.player, died=None)] == ["Kratos 2"]
    assert ">Start<" in me.page("/dungeon/")


def test_the_bestiary_fills_in_as_monsters_are_met():
    me = Delver(**MIGHTY)
    monster = me.place.doors()[0].enemies[0]
    assert monster.name not in me.page("/dungeon/bestiary/")
    me.walk()
    assert monster.blurb in me.page("/dungeon/bestiary/")
    assert sum(me.player.sightings.values_list("kills", flat=True)) == me.run.kills > 0


def test_the_map_draws_one_region_of_the_path_at_a_time():
    me = Delver()
    me.descend_to(13)
    assert "The path: 11, Fight. 12, Fight. 13, Fight. " in me.page(f"/dungeon/{me.pk}/map/")
    assert "The path: 1, Entrance. 2," in me.page(f"/dungeon/{me.pk}/map/?depth=10")
    assert "The path: 11," in me.page(f"/dungeon/{me.pk}/map/?depth={10**30}")


def test_only_the_owner_sees_or_acts_on_a_hero_or_an_item():
    mine, theirs = Delver(), Delver()
    for path in (f"/dungeon/{theirs.pk}/", f"/dungeon/{theirs.pk}/map/", f"/hero/{theirs.pk}/"):
        assert mine.client.get(path).status_code == 404
    before = theirs.hero
    for path in ("dungeon/{}/open", "dungeon/{}/start", "hero/{}/do/spend", "hero/{}/play"):
        fields = {"depth": 1, "door": 0, "choice": "strength"}
        assert mine.post(f"/{path.format(theirs.pk)}/", **fields).status_code == 404
    assert mine.post(f"{theirs.counter}do/arrive/").status_code == 404
    assert mine.do("drop", thing=before.items[0].id).status_code == 409
    assert mine.do("drop", thing="sword").status_code == 400
    assert theirs.hero == before


def test_deleting_a_player_takes_a_long_run_and_its_fight_with_it():
    me = Delver(**MIGHTY)
    me.descend_to(1200)
    me.open(me.approach(lambda room: room.enemies))
    code = me.row.battle_code
    me.player.delete()
    finisher.abandon(code)
    assert not Room.objects.filter(run=me.pk).exists()
    assert not Enemy.objects.filter(room__run=me.pk).exists()


def test_a_catalog_edit_in_a_fight_loses_nothing():
    me = Delver(**MIGHTY)
    me.give("Sword", "main_hand")
    me.open()
    sword = Item.objects.get(name="Sword")
    sword.durability, sword.retired = 5, True
    sword.save()
    offline.play_out(me.match())
    assert gear.state(me.owned("Sword")[0]) == (5, 5)
    assert "Sword" in me.page("/hero/")


@pytest.mark.parametrize("seed", range(2))
def test_no_sequence_of_actions_makes_gold_or_items_or_breaks_the_chain_of_rooms(seed):
    me, dice = Delver(seed=f"walk {seed}", **MIGHTY), random.Random(seed)

    def holdings():
        lying = FloorItem.objects.filter(room__run=me.pk).count()
        return me.row.gold, Possession.objects.filter(hero=me.pk).count() + lying

    for step in range(48):
        (gold, things), place = holdings(), me.place
        if step % 6 == 0:
            plan = dice.choice(place.doors())
            me.open(plan.door)
            if me.row.battle_code:
                dice.choice([me.flee, offline.play_out])(me.match())
            if me.place.here != place.here:
                loot = loot_in(place.run.seed, plan, place.catalog)
                gold, things = gold + loot.gold, things + len(loot.things)
            assert holdings()[0] == gold
        else:
            action = dice.choice(["equip", "take_off", "drop", "pick_up", "put_on", "take_all"])
            pile = place.floor() if action in ("pick_up", "put_on") else me.hero.items
            me.do(action, thing=dice.choice(pile).id if pile else 0)
            assert holdings() == (gold, things)
        assert holdings()[1] <= things
    chain = list(me.run.rooms.order_by("depth"))
    assert [room.depth for room in chain] == list(range(1, me.run.depth + 1))
    assert [room.previous_id for room in chain] == [None, *(room.pk for room in chain[:-1])]


def test_an_id_too_large_for_the_database_is_not_found():
    me, huge = Delver(), 10**30
    for path in (f"{huge}/", f"{huge}/map/", f"{me.pk}/shop/{huge}/"):
        assert me.client.get(f"/dungeon/{path}").status_code == 404


def test_a_button_is_off_just_when_its_action_would_be_refused():
    me = Delver()
    for health in (me.row.health, 1):
        me.set(health=health)
        off = " disabled>" in re.search(r'<button[^>]* id="rest"[^>]*>', me.page())[0]
        assert (off, me.do("rest").status_code) == ((True, 409) if health > 1 else (False, 200))
