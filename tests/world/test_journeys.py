"""Events, camps, forks, victory and what carries on, through a player's own requests."""

import msgspec
import pytest
from msgspec.structs import replace

from dragons.catalog.models import Monster
from dragons.heroes import accounts
from dragons.rules.dungeon.journey import Meeting
from dragons.rules.heroes import spellbook
from tests.factories import make_hero, named
from tests.world.delving import MIGHTY, Delver, words
from world import daily, fame, runs
from world.models import Run
from world.place import journey_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def feeble_master():
    master = Monster.objects.get(role="master")
    master.hp = 1
    master.save()


def meet(me, event):
    journey = replace(journey_of(me.run), meeting=Meeting(named(me.catalog.events, event).id))
    Run.objects.filter(pk=me.pk).update(journey=msgspec.json.encode(journey).decode())


def win(me):
    me.set(**MIGHTY)
    me.descend_to(31)
    return me.walk()


def test_an_event_is_answered_once_and_its_outcome_outlives_a_reload():
    me = Delver()
    meet(me, "The Previous Hero")
    assert "Take his armor" in me.page()
    armor, diary = (named(me.catalog.choices, n).id for n in ("Take his armor", "Read the diary"))
    assert [me.do("answer", thing=each).status_code for each in (armor, armor, diary)] == [
        200,
        409,
        409,
    ]
    assert len(me.place.floor()) == 2
    assert f"On the floor: {me.place.floor()[0].item.name}." in me.page()
    assert "Read the diary" not in me.page()


def test_an_event_bars_no_door_and_is_left_behind():
    me = Delver(**MIGHTY)
    me.walk(me.approach(lambda room: room.kind == "event"))
    event = me.catalog.events[journey_of(me.run).meeting.event]
    assert event.text in me.page()
    me.walk()
    assert me.do("answer", thing=event.choices[0].id).status_code == 409


@pytest.mark.parametrize("first", ["sleep", "practise"])
def test_a_camp_gives_rest_or_an_upgrade_and_not_both(first):
    me = Delver()
    move, upgrade = spellbook.upgrades_on_offer(me.hero, me.catalog)[0]
    order = {"thing": move.id, "choice": upgrade.id}
    assert me.do(first, **order).status_code == 409
    me.walk(me.approach(lambda room: room.kind == "camp"))
    me.set(health=1)
    assert upgrade.of(move).name in me.page()
    assert me.do("practise", thing=move.id, choice="²").status_code == 409
    assert [me.do(each, **order).status_code for each in (first, "sleep", "practise")] == [
        200,
        409,
        409,
    ]
    assert (me.hero.health > 1, bool(me.hero.upgrades)) == (first == "sleep", first == "practise")


def test_another_night_at_a_camp_takes_rations_and_gives_its_choice_again():
    me = Delver()
    me.walk(me.approach(lambda room: room.kind == "camp"))
    me.set(health=1)
    me.do("sleep")
    assert me.do("stay").status_code == 409
    for _ in range(me.catalog.pacing.night_rations + 2):
        me.give("Ration")
    assert [me.do("stay").status_code for _ in range(2)] == [200, 409]
    assert len(me.owned("Ration")) == 4
    move, upgrade = spellbook.upgrades_on_offer(me.hero, me.catalog)[0]
    me.do("practise", thing=move.id, choice=upgrade.id)
    assert me.hero.upgrades


def test_the_door_after_a_dragon_chooses_the_region():
    me = Delver(**MIGHTY)
    me.descend_to(10)
    passed, chosen = me.place.route.fork(11)
    assert passed.name in me.page()
    me.walk(1)
    assert chosen.blurb in me.page()
    assert passed.name not in me.page()


def test_victory_has_an_ending_a_place_in_the_hall_the_next_difficulty_and_a_way_on(feeble_master):
    me, deep = Delver(), Delver()
    Run.objects.filter(pk=deep.pk).update(depth=90, ended="2027-01-01 00:00Z")
    heir = accounts.create_hero(me.player, "Heir", me.hero.hero_class)
    start = f"/dungeon/{heir.pk}/start/"
    assert "opens with a victory" in words(me.post(start, difficulty=1))
    win(me)
    page = me.page()
    assert me.place.route.adventure.ending in page
    assert "Achievement: Under New Management." in page
    hall = fame.hall(me.catalog, me.run.adventure_id)
    assert fame.best(hall) == [me.run, deep.run]
    assert [fame.rank(run, hall) for run in (me.run, deep.run)] == [1, 2]
    assert "Won</b> in" in me.page("/dungeon/fame/")
    me.walk()
    assert (me.run.depth, me.run.crown, me.row.died) == (33, 1, None)

    assert me.post(start, difficulty=2).status_code == 409
    assert me.post(start, difficulty=1).status_code == 200
    journey = journey_of(runs.run_of(heir.pk))
    assert journey.difficulty == 1
    unlocked = set(journey_of(me.run).locked) - set(journey.locked)
    assert named(me.catalog.achievements, "Under New Management").id in unlocked
    assert "1 of 2" in me.page(f"/players/{me.player.pk}/")


def test_the_book_has_what_any_hero_held_met_or_earned():
    me = Delver(**MIGHTY)
    relic = me.hero.offer[0]
    assert relic.name not in me.page("/dungeon/bestiary/")
    me.do("take_relic", thing=relic.id)
    me.walk(me.approach(lambda room: room.kind == "event"))
    event = me.catalog.events[journey_of(me.run).meeting.event]
    me.walk(me.approach(lambda room: room.kind == "dragon"))
    accounts.create_hero(me.player, "Heir", me.hero.hero_class)
    book = me.page("/dungeon/bestiary/")
    assert relic.blurb in book
    assert event.text in book
    assert named(me.catalog.achievements, "Eviction Notice").blurb in book
    assert named(me.catalog.achievements, "Hat Trick").blurb not in book


def test_the_daily_has_a_twist_ends_at_its_finish_line_and_ranks_winners_by_rounds(feeble_master):
    entrants = []
    for rounds in (50, 20):
        player = make_hero().player
        player.set_password("a password")
        player.save()
        me = Delver(daily.start(player).hero)
        assert daily.twist_of(daily.today()).blurb in me.page()
        journey = msgspec.json.encode(replace(journey_of(me.run), rounds=rounds)).decode()
        Run.objects.filter(pk=me.pk).update(journey=journey)
        win(me)
        entrants.append(me.run)
    assert fame.best(daily.ranked(daily.today())) == entrants[::-1]
    assert f"Won in {me.run.rounds} rounds" in me.page()
    assert "Here lies" not in me.page()
    assert me.post(f"/dungeon/{me.pk}/open/", depth=32, door=0).status_code == 409
