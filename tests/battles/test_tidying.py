"""A world stays small, and loses nothing that anyone can still open."""

import re
import time
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from battles import finisher, packing, starts, tidying
from battles.arena import challenges, quick_match
from battles.match import load, picks_of
from battles.models import Battle, Challenge, LogRow, Member, Night, Seeker, dictionary
from battles.modes import spars
from battles.nights import actions as nights
from dragons.catalog.models import Move
from dragons.heroes.models import LinkUse, Player
from tests.battles.arena.test_replays import finished, page, reviewed
from tests.battles.offline import play, play_out
from tests.factories import format_id, make_duel, make_hero, make_raid
from tests.world.delving import Delver
from world.models import Enemy, FloorItem, Run

pytestmark = pytest.mark.django_db
DAY = 24 * 60 * 60
PER_REQUEST = re.compile(r'(csrfmiddlewaretoken|intent|server-time)" \S+|hx-headers=.*')


def pack():
    while packing.pack_some(time.time() + 2 * packing.REST_SECONDS):
        pass


def tidy_on(*days):
    """As a server would whose clock showed each of these days from now."""
    for day in days:
        while tidying.remove_some(time.time() + day * DAY):
            pass


def is_packed(match):
    return Battle.objects.filter(pk=match.battle.pk, packed__isnull=False, record="").exists()


def test_a_packed_battle_of_every_kind_shows_the_pages_that_it_showed(client, monkeypatch):
    monkeypatch.setattr(packing, "AT_A_TIME", 3)
    hero, me = make_hero(), Delver()
    me.open(me.approach(lambda room: room.enemies))
    matches = [make_duel(heroes=(hero, make_hero())), spars.start_spar(make_hero().pk)]
    matches += [make_raid(make_hero(), make_hero()), me.match()]
    for match in matches:
        play_out(match)
    client.force_login(hero.player)
    paths = [m.battle.get_absolute_url() + end for m in matches for end in ("", "replay/", "dice/")]
    paths.append(f"/players/{hero.player_id}/")

    def seen():
        answers = [client.get(path, follow=True) for path in paths]
        assert {answer.status_code for answer in answers} == {200}
        picks = [picks_of(match.battle.pk) for match in matches]
        return PER_REQUEST.sub("", "".join(a.text for a in answers)).splitlines() + picks

    before = seen()
    pack()
    assert all(map(is_packed, matches))
    assert not LogRow.objects.exists()
    assert seen() == before


def test_a_packed_duel_outlives_catalog_edits_follows_a_rename_and_is_reviewed(client, monkeypatch):
    monkeypatch.setattr(dictionary, "BATTLES_EACH", 1)
    match = finished()
    pack()
    move = Move.objects.get(name="sword attack")
    move.name = "prod"
    move.save()
    finished()
    pack()
    Player.objects.filter(pk=match.setup.seats[0].player).update(name="Renamed")
    replay = page(client, match, "replay").text
    assert "sword attack" in replay
    assert "Renamed" in replay
    assert "Chance to win by round" in reviewed(client, match)


def test_a_battle_is_not_packed_while_it_runs_nor_soon_after_its_last_move():
    running, ended, resumed = make_duel("Epic"), finished(), finished()
    play(running, 0, 0)
    Battle.objects.exclude(pk=ended.battle.pk).update(started=0)
    running.battle.log.update(at=0)
    packing.pack_some(time.time())
    assert not any(map(is_packed, (running, ended, resumed)))
    pack()
    assert [is_packed(match) for match in (running, ended, resumed)] == [False, True, True]
    assert len(load(Battle.objects.get(pk=running.battle.pk)).rounds) == 1


def test_a_wish_for_a_rematch_outlasts_packing_unless_it_was_granted():
    waiting, granted = finished(), finished()
    for match in (waiting, granted):
        match.battle.log.create(round=0, seat=1, move=0, target=-1, at=0)
    starts.rematch(granted)
    pack()
    assert not granted.battle.log.exists()
    again = load(Battle.objects.get(pk=waiting.battle.pk))
    assert again.again == {1}
    assert starts.rematch(again)


def test_a_battle_that_cannot_be_read_is_packed_as_it_is():
    battle = make_duel().battle
    Battle.objects.update(setup="{nonsense")
    finisher.abandon(battle.code)
    pack()
    assert Battle.objects.get(packed__isnull=False).setup == "{nonsense"


def test_a_challenge_goes_a_month_after_it_expires_unless_it_leads_to_a_battle(client):
    arena = format_id("Arena")
    ignored, cancelled, taken = (challenges.issue(make_hero(), format_id=arena) for _ in range(3))
    challenges.withdraw(cancelled.code, cancelled.host)
    battle = challenges.join(taken.code, make_hero()).battle
    quick_match.enter(make_hero(), arena)
    tidy_on(*range(0, 30, 3))
    assert (Challenge.objects.count(), Member.objects.count(), Seeker.objects.count()) == (3, 4, 1)
    tidy_on(30, 33)
    assert (Challenge.objects.get(), Member.objects.count(), Seeker.objects.count()) == (
        taken,
        0,
        0,
    )
    assert client.get(taken.get_absolute_url()).url == battle.get_absolute_url()
    assert client.get(ignored.get_absolute_url()).status_code == 404


def test_a_game_night_goes_a_month_after_it_ends_only_if_it_never_started():
    host, terms = make_hero().player, {"kind": "race", "clock": 30, "games": 1, "minutes": 5}
    played, _ = (nights.create(host, terms, started=at, ended=time.time()) for at in (1, None))
    tidy_on(*range(0, 30, 3))
    assert Night.objects.count() == 2
    tidy_on(30, 33)
    assert Night.objects.get() == played


def test_expired_sessions_go_a_few_at_a_time_with_their_links(client, monkeypatch):
    monkeypatch.setattr(tidying, "AT_A_TIME", 2)
    player = make_hero().player
    for browser in (Client(), Client(), Client(), client):
        browser.force_login(player)
        LinkUse.objects.create(player=player, session_key=browser.session.session_key)
    others = Session.objects.exclude(pk=client.session.session_key)
    others.update(expire_date=timezone.now() - timedelta(days=32))
    assert tidying.remove_some(time.time())
    assert others.count() == 1
    tidy_on(0)
    assert Session.objects.get().pk == LinkUse.objects.get().session_key
    assert client.get("/account/").status_code == 200


@pytest.mark.parametrize("tidied_before", [True, False])
def test_a_clock_that_is_years_ahead_for_a_week_removes_nothing(client, tidied_before):
    hero = make_hero()
    client.force_login(hero.player)
    link = challenges.issue(hero, format_id=format_id("Arena"))
    tidy_on(*[0] * tidied_before, *(day for day in range(3650, 3657) for _ in range(3)), 0)
    assert client.get("/account/").status_code == 200
    assert Challenge.objects.open().get() == link


def test_a_run_keeps_only_the_enemies_ahead_and_its_floors_until_long_after_it_ends():
    me = Delver(experience=10**6, health=10**4, strength=500)
    me.walk(me.approach(lambda room: room.enemies))
    me.open(me.approach(lambda room: room.enemies))
    me.flee()
    me.place.lay_down(me.hero.items[:1])
    ahead, floor = me.place.enemies, me.place.floor()
    assert Enemy.objects.count() > len(ahead)
    tidy_on(*range(0, 36, 3))
    assert (list(Enemy.objects.all()), me.place.floor()) == (ahead, floor)
    assert me.walk().outcome.winner == 0
    Run.objects.update(ended=timezone.now() + timedelta(days=10))
    tidy_on(36)
    assert FloorItem.objects.exists()
    tidy_on(39, 42)
    assert not FloorItem.objects.exists()
