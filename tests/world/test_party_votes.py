from datetime import timedelta

import pytest
from django.utils import timezone

from battles import timekeeper
from battles.live import party_panel
from battles.modes import votes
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
from tests.world.delving import MIGHTY, words
from tests.world.partying import approach, gather, walk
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


def test_someone_who_is_away_is_looked_after_and_in_the_end_can_be_left_behind(wait, told):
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
    assert "is out of the party" in bo.page()
    assert [player for player, html in told if "without you" in html] == [bo.player.pk]


def test_someone_who_is_away_eats_if_hurt_and_takes_no_curse_from_an_offer_about_to_end(wait):
    party = ann, bo = gather(2)
    door = approach(party, lambda room: room.kind == "dragon")
    cursed, plain = (named(bo.catalog.relics, name) for name in ("Borrowed Halo", "Pet Rock"))
    bo.set(health=1, offer=[cursed.id, plain.id])
    ann.vote(door)
    wait(AWAY_SECONDS + 1, ann)
    assert bo.hero.relics == (plain,)
    assert (bo.hero.health > 1, len(bo.owned("Ration"))) == (True, 1)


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


def test_no_door_opens_on_a_leavers_gear_before_the_others_can_pick_it_up(wait):
    ann, bo, cy = gather()
    ann.vote()
    bo.vote()
    cy.ask("leave")
    wait(AWAY_SECONDS + 1, ann, bo)
    assert ann.run.depth == 1
    assert ann.place.floor()


def test_a_vote_for_what_is_no_longer_there_is_void(wait):
    ann, _ = gather(2)
    ann.vote()
    Party.objects.update(ballot=ann.party.ballot.replace('"door"', '"choice"'))
    wait(AWAY_SECONDS + 1, ann)
    assert (ann.party.ballot, ann.run.depth) == ("{}", 1)
