from datetime import date, timedelta

import pytest
from django.db import connection

from dragons.catalog import snapshot
from dragons.catalog.models import Choice, Event, Item, Monster, Move
from dragons.heroes.display import ShownHero
from dragons.heroes.models import Hero, Player
from dragons.heroes.store import LoadedHero
from dragons.web import privacy
from tests.factories import make_hero, named
from tests.world.delving import MIGHTY, Delver
from world import daily
from world.models import Daily

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _one_day(monkeypatch):
    """The date chooses the class and the twist."""
    monkeypatch.setattr(daily, "today", lambda: date(2027, 1, 2))


def entrant(password=None, **numbers):
    player = make_hero(**numbers).player
    player.set_password(password)
    player.save()
    return Delver(daily.start(player).hero)


def journey(me, rooms=6):
    """Everything that is met on the way through the last door of each room."""
    me.set(**MIGHTY)
    met = []
    for _ in range(rooms):
        met.append(me.place.doors())
        me.walk(met[-1][-1].door)
        met.append([thing.item for thing in me.place.floor()])
    shop = me.page(me.counter)
    return met, me.hero.gold, [i.name for i in me.catalog.items.values() if f">{i.name}" in shop]


def die(me, depth):
    me.descend_to(depth - 1)
    me.set(health=1)
    me.walk(0)
    assert me.row.died


def test_two_players_meet_the_same_rooms_loot_and_clerks_whatever_the_host_edits_between():
    first = journey(entrant())
    for monster in Monster.objects.all():
        monster.hp += 5
        monster.save()
    Event.objects.update(retired=True)
    Choice.objects.all().delete()
    unowned = Item.objects.exclude(name__in=[item.name for loot in first[0][1::2] for item in loot])
    unowned.filter(supplied=0).delete()
    assert journey(entrant()) == first


def test_a_days_heroes_are_offered_the_same_perks_and_the_next_days_are_not(monkeypatch):
    def offers():
        row = Hero.objects.get(pk=entrant().pk)
        row.experience = 10**5
        return ShownHero(LoadedHero(row)).perks

    days = []
    for day in (1, 4, 7, 10, 13):  # The three classes take turns.
        monkeypatch.setattr(daily, "today", lambda day=day: date(2027, 1, day))
        days.append(offers())
    assert offers() == days[-1]
    assert days.count(days[0]) < len(days)


def test_an_item_deleted_during_the_day_can_still_be_carried():
    me = entrant()
    Item.objects.get(name="Sword").delete()
    me.do("equip", thing=me.give("Sword"))
    connection.check_constraints()
    assert me.owned("Sword")[0].slot == "main_hand"


def test_nothing_carries_in_or_out():
    me = entrant(experience=90_000, gold=5000)
    assert (me.hero.level, me.hero.gold) == (2, me.place.catalog.pacing.starting_gold)
    journey(me, 1)
    assert me.post(f"/hero/{me.pk}/play/").status_code == 404
    own = Player.objects.get(pk=me.player.pk).hero
    assert (own.experience, own.gold, own.possessions.count()) == (90_000, 5000, 0)


def test_the_bestiary_keeps_what_is_met_in_the_daily_dungeon():
    me = entrant()
    me.set(**MIGHTY)
    me.walk(me.approach(lambda room: room.kind == "fight"))
    assert sum(me.player.sightings.values_list("kills", flat=True)) == me.run.kills > 0


def test_a_grave_shows_on_its_door_and_to_the_next_who_falls_there():
    first, second = entrant(), entrant()
    for me in (first, second):
        me.descend_to(29)
        me.set(health=1)
    first.walk(0)
    assert f"{first.player.name}</bdi> fell here" in second.page()
    second.walk(0)
    assert first.player.name in second.page().partition("Fell here today")[2].partition("</ul>")[0]


def test_there_is_one_try_a_day_and_then_a_line_to_share():
    me = entrant()
    die(me, 10)
    me.post("/daily/start/")
    assert Hero.objects.filter(player=me.player, edition__isnull=False).count() == 1
    page = me.page("/daily/")
    assert f"Warriors and Dragons, {daily.today()}: depth 10 as a" in page
    assert ">Start<" not in page
    privacy.adopt(privacy.World(name="The Shed"))
    assert f"The Shed, {daily.today()}: depth 10 as a" in me.page("/daily/")


def test_the_leaderboard_ranks_accounts_by_depth_and_tells_a_guest_how_to_join_it():
    shallow, deep, guest = entrant("a long password"), entrant("a long password"), entrant()
    for me, depth in ((shallow, 10), (deep, 20), (guest, 30)):
        die(me, depth)
    board = guest.page(f"/daily/{daily.today()}/").partition('class="ranking"')[2]
    assert board.index(deep.player.name + "<") < board.index(shallow.player.name + "<")
    assert guest.player.name + "<" not in board
    assert "Set a password" in guest.page("/daily/")
    assert "Number 2 of the day" in shallow.page("/daily/")
    guest.player.set_password("a long password")
    guest.player.save()
    assert guest.run in daily.ranked(daily.today())


def test_a_grave_stands_in_the_room_where_another_player_fell():
    fallen, same_door, other_door = entrant(), entrant(), entrant()
    die(fallen, 10)
    for me, door in ((same_door, 0), (other_door, 1)):
        me.descend_to(9)
        me.set(**MIGHTY)
        me.walk(door)
    assert f"{fallen.player.name}</bdi></b> <small>killed by" in same_door.page("/daily/")
    assert "Fell here today" not in other_door.page("/daily/")


def test_midnight_leaves_a_run_on_its_own_day_and_the_new_seed_is_a_secret(monkeypatch):
    me, day = entrant(), daily.today()
    doors, seed = me.place.doors(), me.run.seed
    assert seed not in me.page("/daily/")
    monkeypatch.setattr(daily, "today", lambda: day + timedelta(days=1))
    assert "Finish that one first" in me.page("/daily/")
    assert Daily.objects.count() == 1
    assert (me.place.doors(), me.run.daily_id) == (doors, day)
    me.post("/daily/start/")
    assert "Walked away" in me.page()
    assert daily.current_run(me.player).seed != seed


def test_a_run_that_the_next_days_cuts_short_keeps_its_achievements(monkeypatch):
    me, day = entrant(), daily.today()
    me.descend_to(5)
    monkeypatch.setattr(daily, "today", lambda: day + timedelta(days=1))
    me.post("/daily/start/")
    assert "Mind the Step" in me.page()


def test_days_share_one_copy_of_the_catalog_until_it_is_edited():
    first = snapshot.freeze()
    assert snapshot.freeze() == first
    Move.objects.get(name="sword attack").save()
    assert snapshot.freeze() == first
    Move.objects.filter(name="sword attack").update(power=41)
    Move.objects.get(name="sword attack").save()
    powers = [
        named(snapshot.edition(edition.pk).moves, "sword attack").power
        for edition in (first, snapshot.freeze())
    ]
    assert powers == [40, 41]


def test_a_leaderboard_of_no_real_day_is_not_found(client):
    assert client.get("/daily/2027-13-45/").status_code == 404
