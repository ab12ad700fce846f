import pytest
from django.test import Client

from battles import tidying, timekeeper
from battles.models import Challenge
from battles.modes import spars
from dragons.catalog import snapshot
from dragons.heroes import deleting
from dragons.heroes.models import Hero, Player
from dragons.rules.combat.words import threat
from tests.battles import offline
from tests.factories import named
from tests.world.delving import MIGHTY, Delver, words
from tests.world.partying import approach, gather, walk
from world import chronicles, fame
from world.models import Party

pytestmark = pytest.mark.django_db


def test_a_link_gathers_fresh_heroes_of_the_classes_chosen_and_risks_no_ones_own():
    host, friend, newcomer = Delver(**MIGHTY), Delver(), Client()
    ranger, magician = (named(snapshot.current().classes, n).id for n in ("Ranger", "Magician"))
    link = host.post("/dungeon/together/").headers["HX-Redirect"]
    assert host.page(link).index("Choose a class") < host.page(link).index("Challenge link")
    assert "at least 2" in words(host.post(f"{link}start/"))
    assert "A party for the dungeon" in host.page("/arena/")
    friend.open()  # A hero who is in a fight holds nothing up.
    friend.client.post(link, {"hero_class": magician})
    newcomer.post(link, {"name": "Newt", "hero_class": ranger, "hero_name": "Cy"})
    host.post(link, hero_class=ranger)
    assert "cannot go" in words(host.post(link, hero_class=999))
    assert "Only the host" in words(friend.post(f"{link}start/"))
    for _ in range(2):
        host.post(f"{link}start/")

    fresh = Hero.objects.exclude(party="").order_by("pk")
    assert [(row.hero_class_id, row.level) for row in fresh] == [
        (ranger, 2),
        (magician, 2),
        (ranger, 2),
    ]
    assert Player.objects.get(pk=host.player.pk).hero_id == host.pk
    assert host.post(f"/hero/{fresh[0].pk}/play/").status_code == 404
    assert "set out without you" in Delver().page(link)
    assert "Rejoin the party" in host.page("/dungeon/")
    Challenge.objects.all().delete()
    assert newcomer.get(link).url == f"/dungeon/{fresh[2].pk}/"


def test_a_door_opens_when_all_agree_and_each_gets_their_own_share():
    party = ann, bo, cy = gather()
    assert "by vote" in words(ann.open())
    ann.vote()
    bo.vote()
    assert "<bdi>Ann</bdi> <bdi>Bo</bdi>" in cy.page()
    assert ann.run.depth == 1
    cy.vote()
    assert cy.vote().status_code == 200  # A second press.
    assert len({member.row.battle_code for member in party}) == 1
    before = [member.hero for member in party]
    offline.play_out(ann.match())
    for member, was in zip(party, before, strict=True):
        assert member.place.here.depth == 2
        assert member.hero.gold > was.gold
        assert member.hero.experience > was.experience
        assert f"{was.name} finds" in member.page()
    assert len({member.hero.gold for member in party}) > 1
    assert "not in the room" in words(ann.post(f"/dungeon/{ann.pk}/party/open/", depth=1, door=9))


def test_banners_do_not_confuse_a_members_own_hero_with_their_namesake_in_the_party():
    ann, bo = gather(2)
    spars.start_spar(ann.player.hero_id)
    assert "is in a fight" in ann.page().partition("Elsewhere:")[2].partition("Your party")[0]
    ann.vote()
    bo.vote()
    page = ann.page("/arena/")
    assert page.count("is in a fight") == page.count("is fighting beside the party") == 1


def test_a_gift_moves_one_thing_to_a_friend_who_has_room_between_fights():
    party = ann, bo = gather(2)
    potion = ann.owned("Health Potion")[0].id
    assert "Bo has your" in words(ann.ask("give", thing=potion, choice=bo.pk))
    assert "no longer there" in words(ann.ask("give", thing=potion, choice=bo.pk))
    assert "no longer there" in words(ann.ask("give", thing=ann.hero.worn[0].id, choice=bo.pk))
    last = ann.owned("Health Potion")[0].id
    for stranger in (ann.pk, Delver().pk, "x"):
        assert "not in the party" in words(ann.ask("give", thing=last, choice=stranger))
    for _ in range(60):
        bo.give("Sword")
    assert "no room" in words(ann.ask("give", thing=last, choice=bo.pk))
    for member in party:
        member.vote()
    assert "in a fight" in words(ann.ask("give", thing=last, choice=bo.pk))
    assert [len(member.owned("Health Potion")) for member in party] == [1, 3]


def test_a_leaver_leaves_their_gear_but_no_gold_and_the_monsters_shrink():
    ann, bo, cy = gather()
    gold, things = bo.hero.gold + cy.hero.gold, len(ann.hero.items)
    ann.vote()
    ann.ask("leave")
    assert ann.hero.items == ()
    assert bo.hero.gold + cy.hero.gold == gold
    assert len(bo.place.floor() + cy.place.floor()) == things
    assert "is dead" in words(ann.vote())
    three, health = gather(), []
    for members in ([bo, cy], three):
        for member in members:
            member.vote()
        health.append(members[0].match().first_health[-1])
    assert health[0] < health[1]


def test_a_leaver_keeps_the_achievements_of_the_run():
    ann, _ = gather(2)
    ann.descend_to(5)
    ann.ask("leave")
    assert [each.name for each in chronicles.earned_by(ann.run, ann.catalog)] == ["Mind the Step"]


def test_a_hero_whom_all_have_left_has_no_place_among_parties_but_a_later_deletion_costs_none():
    deserted, whole = gather(2), gather(2)
    deserted.pop().ask("leave")
    for party in (deserted, whole):
        door = approach(party, lambda room: room.kind == "dragon")
        for member in party:
            member.set(health=1)
        walk(party, door)
    deleting.delete(whole.pop().player)
    assert fame.best_parties(whole[0].run.adventure_id) == [[whole[0].run]]
    assert "Number 1 among parties" in whole[0].page()
    assert "among parties" not in deserted[0].page()


def test_a_party_outlives_its_host_who_is_deleted_in_a_fight():
    party = ann, bo, cy = gather()
    for member in party:
        member.vote()
    deleting.delete(ann.player)
    offline.play_out(bo.match())
    walk([bo, cy])
    assert (bo.run.depth, cy.run.depth) == (3, 3)


def test_a_party_whose_players_are_all_deleted_is_tidied_away():
    kept, gone = gather(2), gather(2)
    for member in (kept[0], *gone):
        deleting.delete(member.player)
    tidying.remove_some(timekeeper.now())
    assert list(Party.objects.all()) == [kept[1].party]


def test_a_door_tells_of_the_monsters_as_the_party_will_meet_them():
    party = gather()
    door = approach(party, lambda room: room.kind == "dragon")
    page = party[0].page()
    for member in party:
        member.vote(door)
    assert threat(party[0].match().setup.fighters[len(party) :]) in page


def test_the_fallen_get_up_if_the_others_win():
    party = ann, bo = gather(2)
    door = approach(party, lambda room: room.kind == "dragon")
    ann.set(health=1)
    bo.set(experience=10**8, health=10**5)
    record = walk(party, door)
    assert "got_up" in [note.what for note in record.payout.rewards[0].notes]
    assert ann.hero.health > 0
    assert ann.party.deeds[str(ann.pk)]["falls"] == 1


def test_a_party_that_falls_has_one_recap_a_hall_of_its_own_and_goes_again():
    party = ann, bo = gather(2)
    assert "not finished" in words(ann.post(f"/dungeon/{ann.pk}/party/again/"))
    door = approach(party, lambda room: room.kind == "dragon")
    for member in party:
        member.set(health=1)
    walk(party, door)
    for member in party:
        page = member.page()
        assert "The party has fallen" in page
        assert page.count("Damage dealt") == 2
        assert "Number 1 among parties" in page
    assert not fame.hall(snapshot.current(), ann.run.adventure_id)
    assert [[run.pk for run in runs] for runs in fame.best_parties(ann.run.adventure_id)] == [
        [ann.pk, bo.pk]
    ]

    ranger = named(ann.catalog.classes, "Ranger").id
    link = bo.post(f"/dungeon/{bo.pk}/party/again/", hero_class=ranger).headers["HX-Redirect"]
    assert not Hero.objects.exclude(party="").filter(died=None)
    for _ in range(2):
        assert ann.post(f"/dungeon/{ann.pk}/party/again/").headers["HX-Redirect"] == link
    assert "Depth 1<" in bo.page(link)
    fresh = Hero.objects.exclude(party="").filter(died=None).order_by("pk")
    assert [(row.name, row.hero_class.name) for row in fresh] == [
        ("Ann", "Warrior"),
        ("Bo", "Ranger"),
    ]


def test_the_dragon_masters_defeat_ends_a_partys_run():
    party = gather(2)
    door = approach(party, lambda room: room.kind == "master")
    for member in party:
        member.set(experience=10**9, health=10**5, strength=10**4)
    walk(party, door)
    assert all(member.run.ended and member.run.crown for member in party)
    assert "Victory</h1>" in party[1].page()
    assert "Won</b> in" in party[0].page("/dungeon/fame/")
