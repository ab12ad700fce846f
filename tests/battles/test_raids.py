import pytest

from battles import finisher
from battles.arena import challenges
from battles.live.screen import Screen
from battles.match import ABSENT_SECONDS, load
from battles.records import Row
from dragons.rules.combat.fight import TIMEOUT, Outcome
from dragons.rules.refusal import Refused
from tests.battles.offline import finish, play, told
from tests.factories import gather, make_hero, make_raid

pytestmark = pytest.mark.django_db


def test_a_party_is_two_to_four_and_only_its_host_starts_it():
    host, friend = make_hero(), make_hero()
    party = gather(host)
    with pytest.raises(Refused, match="at least 2"):
        challenges.start(party.code, host.player)
    for hero in (friend, make_hero(), make_hero()):
        challenges.join(party.code, hero)
    with pytest.raises(Refused, match="full"):
        challenges.join(party.code, make_hero())
    with pytest.raises(Refused, match="Only the host"):
        challenges.start(party.code, friend.player)
    challenges.withdraw(party.code, friend.player)
    assert load(challenges.start(party.code, host.player).battle).humans == [0, 1, 2]


def test_allies_see_each_others_picks_and_everyone_the_elders_target():
    match = make_raid(make_hero("Ann"), make_hero("Bo"))
    play(match, 1)
    by_seat = Screen(match).draw([1, None])
    assert "sword of death" in by_seat[1].parts["flag-0"]
    assert "Ready" in by_seat[None].parts["flag-0"]
    assert match.setup.fighters[2].moves[match.intents()[2].move].name in by_seat[1].parts["flag-2"]


def test_a_raider_who_runs_out_of_time_guards_and_is_not_waited_for_again():
    match = make_raid(make_hero("Ann"), make_hero("Bo"))
    play(match, 0, TIMEOUT)
    assert ("guard", 1) in [(event.what, event.target) for event in match.rounds[0].events]
    assert match.deadline() == match.full_time()
    play(match, 0)
    assert match.deadline() == match.last_pick + ABSENT_SECONDS


def test_a_victory_pays_those_who_fought_once_and_within_the_days_limit():
    fighter, idler = make_hero(), make_hero()
    gains = []
    for _ in range(12):
        match = make_raid(fighter, idler)
        play(match, 0, TIMEOUT)
        record = finisher.finish(match, Outcome("knockout", 0))
        assert finisher.finish(match, Outcome("knockout", 0)) is None
        gains.append(record.payout.rewards[0].gained)
        for hero in (fighter, idler):
            hero.refresh_from_db()
    assert gains[0] > 0
    assert fighter.experience == 500 + sum(gains)
    assert fighter.level <= 4
    assert idler.experience == 500
    assert told(match, record.payout.rewards[1].notes) == [
        "Only those who picked a move share in a victory."
    ]


def test_a_party_that_falls_loses_nothing():
    heroes = make_hero(), make_hero()
    match = make_raid(*heroes)
    while not match.over:
        play(match, *(TIMEOUT if seat in match.waiting() else None for seat in (0, 1)))
    assert finish(match).outcome.winner == 1
    for hero in heroes:
        hero.refresh_from_db()
        assert (hero.died, hero.health, hero.battle_code) == (None, 90, "")


def test_a_party_cannot_set_out_against_an_elder_that_was_retired_while_it_gathered():
    host = make_hero()
    party = gather(host)
    challenges.join(party.code, make_hero())
    party.elder.retired = True
    party.elder.save()
    with pytest.raises(Refused, match="out of the game"):
        challenges.start(party.code, host.player)


def test_only_the_host_sends_a_member_away():
    host, friend = make_hero(), make_hero()
    party = gather(host)
    challenges.join(party.code, friend)
    with pytest.raises(Refused, match="no such seat"):
        challenges.withdraw(party.code, make_hero().player, friend.player_id)
    challenges.withdraw(party.code, host.player, friend.player_id)
    assert [member.hero for member in party.members.all()] == [host]


def test_a_pick_that_helps_names_whom_and_a_blow_stands_out_for_its_targets():
    match = make_raid(*(make_hero(name) for name in ("Ann", "Bo", "Cy")))
    shield = [move.name for move in match.setup.fighters[0].moves].index("shield ally")
    match.take([Row(match.battle.pk, 1, 0, shield, 1, 0)])
    by_seat = Screen(match).draw([1, 2])
    aimed_at = match.intents()[3]
    for seat, drawn in by_seat.items():
        move = match.setup.fighters[3].moves[aimed_at.move]
        assert ("at-me" in drawn.parts["flag-3"]) == (move.area or aimed_at.target == seat)
    assert "<bdi>Bo</bdi>" in by_seat[2].parts["flag-0"]
