from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from battles import tidying, timekeeper
from battles.live import party_panel
from battles.models import Challenge
from battles.modes import spars, votes
from dragons.catalog import snapshot
from dragons.heroes import deleting
from dragons.heroes.models import Hero, Player
from dragons.rules.combat.words import threat
from dragons.rules.dungeon import room_events
from dragons.rules.dungeon.votes import (
    AWAY_SECONDS,
    READING_SECONDS,
    SECONDS,
    Ballot,
    Vote,
    leaders,
)
from dragons.web import attendance, notices
from tests.battles import offline
from tests.factories import named
from tests.world.delving import MIGHTY, Delver, words
from tests.world.partying import approach, gather, walk
from world import fame
from world.models import Party, Run

pytestmark = pytest.mark.django_db


@pytest.fixture
def wait(monkeypatch):
    """Let seconds pass with these members on the party's page, and give the first one's panel."""
    passed, now = [0], timekeeper.now() + 60  # Later than any party that the test gathers.
    monkeypatch.setattr(timekeeper, "now", lambda: now + passed[0])
    monkeypatch.setattr(votes, "STARTED", 0)

    def let_pass(seconds, *present):
        passed[0] += seconds
        places = [(member.party.page, member.player.pk) for member in present]
        monkeypatch.setattr(attendance, "is_away", lambda place: place not in places)
        return "".join(party_panel.draw(places)[places[0]].values())

    return let_pass


@pytest.fixture
def told(monkeypatch):
    """The notices that players are sent."""
    sent = []
    monkeypatch.setattr(notices, "push", lambda html, player: sent.append((player, html)))
    return sent


def junction(party):
    """Stand where there are two doors, with nothing to read, and give their lanes."""
    approach(party, lambda room: room.depth > 4)
    for member in party:
        member.set(offer=[])
    return [room.door for room in party[0].place.doors()][:2]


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


def test_the_most_votes_win_a_short_while_after_the_first(wait):
    party = ann, bo, cy = gather()
    left, right = junction(party)
    depth = ann.run.depth
    ann.vote(left)
    wait(5, *party)
    bo.vote(right)
    cy.vote(right)
    assert "opens in <b>2</b> s" in wait(SECONDS - 6.5, *party)
    assert ann.run.depth == depth
    wait(2, *party)
    assert {(member.run.depth, member.run.door) for member in party} == {(depth + 1, right)}


def test_a_reader_is_waited_for_longer_and_keeps_their_relics_on_offer(wait):
    party = ann, bo = gather(2)
    ann.vote()
    wait(READING_SECONDS - 1, *party)
    for _ in range(2):
        bo.ask("wait")
    wait(READING_SECONDS, *party)
    assert ann.run.depth == 1
    wait(2, *party)
    assert (bo.run.depth, len(bo.hero.offer)) == (2, 3)


def test_a_die_settles_a_tie_and_the_party_is_told(wait, told):
    lanes = set()
    for seed in range(6):
        party = ann, bo = gather(2)
        Run.objects.filter(hero__party=ann.row.party).update(seed=seed)
        left, *_, right = (room.door for room in ann.place.doors())
        ann.vote(left)
        bo.vote(right)
        told.clear()
        wait(SECONDS + 1, *party)
        assert [player for player, html in told if "a die" in html] == [m.player.pk for m in party]
        assert (ann.run.depth, ann.run.door) == (2, bo.run.door)
        lanes.add({left: "left", right: "right"}[ann.run.door])
    assert lanes == {"left", "right"}


def test_no_one_is_waited_for_once_they_have_voted_or_for_asking_before_any_vote(wait):
    ann, bo, cy = gather()
    ann.ask("wait")
    bo.vote()
    bo.ask("wait")
    assert f"<b>{2 * READING_SECONDS}</b> s" in wait(0, ann, bo, cy)
    ann.ask("wait")
    for member in (ann, bo):
        member.vote()
    wait(AWAY_SECONDS + 1, ann, bo)
    assert ann.run.depth == 2


def test_a_reader_who_has_picked_keeps_the_time_that_the_clock_showed(wait):
    party = ann, bo, cy = gather()
    walk(party)
    cy.set(offer=[next(iter(cy.catalog.relics))])
    ann.vote()
    wait(SECONDS + 5, *party)
    cy.set(offer=[])
    bo.vote()
    wait(1, *party)
    assert ann.run.depth == 2


def test_the_panel_follows_a_change_of_gear(wait):
    party = ann, _ = gather(2)
    charm = next(item for item in ann.catalog.items.values() if item.bonuses.health > 0)
    thing = ann.give(charm.name)
    assert wait(0, *party).count('width="100%"') == 2
    ann.do("equip", thing=thing)
    assert wait(0, *party).count('width="100%"') == 1


def test_someone_on_another_page_is_called_once_when_the_party_is_about_to_go_on(wait, told):
    ann, bo, cy = gather()
    told.clear()
    wait(0, ann, bo)
    walk([ann, bo])
    wait(AWAY_SECONDS + 1, ann, bo)
    offline.play_out(ann.match())
    ann.vote()
    [(player, html)] = told
    assert player == cy.player.pk
    assert f'href="/dungeon/{cy.pk}/"' in html
    assert "The party killed" in cy.page()


def test_banners_do_not_confuse_a_members_own_hero_with_their_namesake_in_the_party():
    ann, bo = gather(2)
    spars.start_spar(ann.player.hero_id)
    assert "is in a fight" not in ann.page()
    ann.vote()
    bo.vote()
    page = ann.page("/arena/")
    assert page.count("is in a fight") == page.count("is fighting beside the party") == 1


def test_someone_who_is_away_is_looked_after_and_in_the_end_can_be_left_behind(wait):
    party = ann, bo = gather(2)
    for member in party:
        member.set(**MIGHTY)
    walk(party, approach(party, lambda room: room.kind == "camp"))
    bo.do("drop", thing=bo.owned("Ration")[0].id)
    bo.set(health=1)
    for missed in range(3):
        assert "stays" in words(ann.ask("dismiss", thing=bo.pk))
        ann.vote()
        assert "is away" in wait(AWAY_SECONDS + 1, ann)
        if not missed:
            assert bo.hero.health > 1
            assert not bo.run.rooms.filter(floor__isnull=False, kind="camp")
        if ann.row.battle_code:
            offline.play_out(ann.match())
    assert "Leave <bdi>Bo</bdi> behind" in ann.page()
    ann.ask("dismiss", thing=bo.pk)
    assert "has left the party" in bo.page()


@pytest.mark.parametrize("said_so", [True, False])
def test_the_first_to_come_back_another_day_does_not_drag_the_others_on(wait, said_so):
    ann, _ = gather(2)
    if said_so:
        ann.ask("stop")
    else:
        Party.objects.update(active=timezone.now() - timedelta(days=1))
    ann.vote()
    assert "waits for <bdi>Bo</bdi>" in wait(AWAY_SECONDS + 1, ann)
    assert ann.run.depth == 1
    ann.ask("go_on")
    wait(AWAY_SECONDS + 1, ann)
    assert ann.run.depth == 2


def test_no_door_opens_in_the_face_of_the_last_to_come_back(wait):
    party = ann, bo = gather(2)
    ann.ask("stop")
    bo.set(offer=[])
    wait(0, ann)
    ann.vote()
    assert "waits for <bdi>Bo</bdi>" in wait(SECONDS + 1, *party)
    assert ann.run.depth == 1
    bo.vote(bo.place.doors()[-1].door)
    wait(1, *party)
    assert ann.run.depth == 2


def test_votes_that_no_one_stayed_to_see_counted_are_void(wait):
    party = ann, _ = gather(2)
    ann.vote()
    wait(600, *party)
    assert ann.run.depth == 1
    assert "chosen by" not in ann.page()


def test_an_event_is_one_for_all_and_is_decided_before_any_door(wait):
    party = ann, bo = gather(2)
    walk(party, approach(party, lambda room: room.kind == "event"))
    depth, heroes = ann.run.depth, [member.hero for member in party]
    options = room_events.options(ann.place.route, depth, ann.hero, heroes)
    choice = next(option.choice.id for option in options if not option.obstacle)
    assert "by vote" in words(ann.do("answer", thing=choice))
    ann.ask("answer", thing=choice)
    bo.vote()
    wait(SECONDS + 1, *party)
    meetings = [member.place.route.journey.meeting for member in party]
    assert {(each.event, each.choice, each.failed) for each in meetings} == {
        (meetings[0].event, choice, meetings[0].failed)
    }
    assert ann.run.depth == depth
    assert "no longer open" in words(bo.ask("answer", thing=choice))


def test_one_member_cannot_force_an_event_on_a_party_that_would_walk_on():
    choice, door = Vote("choice", 7), Vote("door", 1)
    assert leaders(Ballot({1: choice, 2: door, 3: door})) == [door]


def test_a_gift_moves_one_thing_to_a_friend_who_has_room_between_fights():
    party = ann, bo = gather(2)
    potion = ann.owned("Health Potion")[0].id
    assert "Bo has your" in words(ann.ask("give", thing=potion, choice=bo.pk))
    assert "no longer there" in words(ann.ask("give", thing=potion, choice=bo.pk))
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


def test_a_leaver_takes_nothing_and_the_monsters_shrink():
    party = ann, bo, cy = gather()
    gold, things = sum(member.hero.gold for member in party), len(ann.hero.items)
    ann.vote()
    ann.ask("leave")
    assert (ann.hero.gold, ann.hero.items) == (0, ())
    assert bo.hero.gold + cy.hero.gold == gold
    assert len(bo.place.floor() + cy.place.floor()) == things
    assert "is dead" in words(ann.vote())
    three, health = gather(), []
    for members in ([bo, cy], three):
        for member in members:
            member.vote()
        health.append(members[0].match().first_health[-1])
    assert health[0] < health[1]


def test_no_door_opens_on_a_leavers_gear_before_the_others_can_pick_it_up(wait):
    ann, bo, cy = gather()
    ann.vote()
    bo.vote()
    cy.ask("leave")
    wait(AWAY_SECONDS + 1, ann, bo)
    assert ann.run.depth == 1
    assert ann.place.floor()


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


def test_a_vote_for_what_is_no_longer_there_is_void(wait):
    ann, _ = gather(2)
    ann.vote()
    Party.objects.update(ballot=ann.party.ballot.replace('"door"', '"choice"'))
    wait(AWAY_SECONDS + 1, ann)
    assert (ann.party.ballot, ann.run.depth) == ("{}", 1)
