import time

import pytest

from battles.live import heartbeat
from battles.match import GRACE_SECONDS, load
from battles.models import Battle, Heartbeat, LogRow
from battles.modes import spars
from dragons.heroes import deleting
from tests.battles.offline import play
from tests.factories import make_duel, make_hero
from tests.live import play_round, until
from tests.world.partying import gather


def stored(match):
    return Battle.objects.get(pk=match.battle.pk)


def age(match, seconds):
    """Make it so that the battle's last move was this long ago."""
    then = time.time() - seconds
    LogRow.objects.filter(battle=match.battle).update(at=then)
    Battle.objects.filter(pk=match.battle.pk).update(started=then, reprieve=0, next_check=then)


def ended(match):
    return load(until(lambda: (battle := stored(match)).record and battle, "the end")).record


def test_the_clock_ends_a_duel_with_every_tab_closed(server):
    heroes = make_hero(), make_hero()
    match = make_duel("Epic", heroes)
    for _ in range(2):
        play(match, 0, 0)
    play(match, None, 0)
    age(match, 61)
    outcome = ended(match).outcome
    assert (outcome.how, outcome.winner) == ("timeout", 1)
    for hero in heroes:
        hero.refresh_from_db()
    assert [(hero.experience, hero.battle_code) for hero in heroes] == [(500, ""), (600, "")]


def test_the_one_who_stays_sees_the_clock_run_out(live_duel):
    duel = live_duel(clock=2)
    play_round(*duel.sockets)
    assert "data-deadline" in duel.one.text
    duel.one.pick()
    duel.one.expect("Atreus runs out of time")
    duel.one.until(lambda: "Victory" in duel.one.text)


def test_a_dropped_connection_earns_a_grace_period(live_duel):
    duel = live_duel(started=time.time() - 110)
    before = time.time()
    duel.two.close()
    reprieve = until(lambda: Battle.objects.get(pk=duel.battle.pk).reprieve)
    assert reprieve >= before + GRACE_SECONDS
    duel.one.expect(f'data-deadline="{int(reprieve)}"')


def test_a_battle_that_ended_unpaid_is_paid_though_no_one_watches(server):
    hero = make_hero(experience=3000, strength=3)
    match = make_duel(heroes=(hero, make_hero()))
    while not match.over:
        play(match, 0, 0)
    age(match, 1)
    assert ended(match).payout.rewards[0].gained == 100


def test_the_dragon_master_waits_for_days_but_not_for_ever(server):
    patient, forgotten = (spars.start_spar(make_hero().pk) for _ in range(2))
    age(patient, 3 * 24 * 3600)
    age(forgotten, 8 * 24 * 3600)
    assert ended(forgotten).outcome.how == "abandoned"
    until(lambda: stored(patient).next_check > time.time())
    assert not stored(patient).record


def test_a_partys_fight_waits_for_as_long_as_anyone_is_left_to_come_back(server):
    parties = gather(2), gather(2)
    for member in (*parties[0], *parties[1]):
        member.vote()
    kept, deserted = (party[0].match() for party in parties)
    for member in parties[1]:
        deleting.delete(member.player)
    for match in (kept, deserted):
        age(match, 30 * 24 * 3600)
    assert ended(deserted).outcome.how == "abandoned"
    until(lambda: stored(kept).next_check > time.time())
    assert not stored(kept).record


@pytest.mark.django_db
def test_down_time_costs_no_one_their_clock():
    match, now = make_duel(), time.time()
    age(match, 3600)
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": now - 1})
    heartbeat.beat(now)
    assert load(stored(match)).deadline() < now

    Heartbeat.objects.update(at=now - 3600)
    heartbeat.beat(now)
    assert load(stored(match)).deadline() == now + 60


@pytest.mark.django_db
def test_dropping_again_and_again_cannot_draw_a_round_out():
    match = make_duel()
    assert match.grace(time.time() + 10**6) == match.full_time() + GRACE_SECONDS
