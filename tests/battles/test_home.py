"""The home page and the Arena lead first to what a player is in the middle of, or else onward."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles import finisher
from battles.modes import spars
from battles.nights import actions as nights
from dragons.heroes.store import LoadedHero
from dragons.rules.combat.fight import Outcome
from tests.battles.test_challenges import issue, signed_in
from tests.battles.test_waiting import kill, page
from tests.factories import format_id, make_duel, make_hero
from tests.world.delving import Delver
from tests.world.partying import gather
from world import daily, runs

pytestmark = pytest.mark.django_db
NIGHT = {"kind": "knockout", "clock": 30, "games": 1, "minutes": 10}


def banners(player, path="/"):
    return re.findall(r'class="banner[^"]*">.*?<span>(.*?)</span>', page(player, path))


def gold(player, path):
    buttons = re.findall(r'class="button primary.*?>(.*?)</(?:a|button)>', page(player, path))
    return [re.sub("<.*>", "", each) for each in buttons]


def test_home_lists_all_that_is_under_way_with_what_cannot_wait_first():
    ann, _ = gather(2)
    player = ann.player
    Delver(make_hero("Digger", player=player)).descend_to(4)
    daily.start(player)
    issue(make_hero("Caller", player=player))
    nights.create(player, NIGHT | {"format_id": format_id("Arena")})
    spars.start_spar(make_hero("Brawler", player=player).pk)

    assert banners(player) == [
        "Brawler is in a fight.",
        "You are at a game night.",
        "Your challenge is waiting for someone to accept it.",
        "Today's trial is at depth 1.",
        "Digger is at depth 4.",
        "Your party, Ann and Bo, is at depth 1.",
    ]
    assert banners(player, "/hero/") == banners(player)[:2]
    assert banners(make_hero().player) == []


def test_a_run_is_listed_once_and_only_while_it_goes_on():
    me = Delver()
    me.open()
    assert banners(me.player) == ["Kratos is in a fight."]
    finisher.abandon(me.row.battle_code)
    assert banners(me.player) == [f"Kratos is at depth {me.run.depth}."]
    runs.bury(LoadedHero(me.row), me.run, "A rat")
    assert banners(me.player) == []


def test_between_the_games_of_a_series_home_leads_to_the_next():
    hero = make_hero()
    first = make_duel(heroes=(hero, make_hero()), games=3)
    finisher.cut_short(first.battle.code, Outcome("surrender", 0))
    first.battle.refresh_from_db()
    assert f'"/battles/{first.battle.rematch}/">Back to the fight' in page(hero.player, "/")
    assert banners(hero.player) == ["Kratos is in game 2 of 3."]


def test_a_player_whose_hero_has_died_is_still_led_back_to_yesterdays_trial(monkeypatch):
    hero, day = make_hero(), daily.today()
    daily.start(hero.player)
    kill(hero)
    monkeypatch.setattr(daily, "today", lambda: day + timedelta(days=1))
    assert banners(hero.player) == [f"Your trial of {day} is at depth 1."]


def test_a_host_who_does_not_play_is_led_back_to_their_night():
    host = make_hero().player
    night = nights.create(host, NIGHT | {"format_id": format_id("Arena")})
    nights.set_status(night.code, host, "left")
    assert banners(host) == ["You are at a game night."]


def test_one_step_is_gold_and_for_a_newcomer_it_is_the_lesson():
    hero = make_hero()
    assert gold(hero.player, "/") == gold(hero.player, "/arena/") == ["Learn to read a foe"]
    for name in ("Challenge a friend", "Gather a party", "Host a game night", "Ladder"):
        assert name in page(hero.player, "/arena/")
    Delver(hero)
    assert gold(hero.player, "/")[0] == "Back to the depths"
    assert gold(hero.player, "/arena/") == ["Challenge a friend"]
    make_hero("Another", player=hero.player)
    runs.bury(LoadedHero(hero), hero.run, "A rat")
    assert gold(hero.player, "/") == ["Enter the depths"]


def test_home_takes_the_same_few_queries_however_many_runs_go_on():
    def queries(player):
        (client := signed_in(player)).get("/")
        with CaptureQueriesContext(connection) as captured:
            client.get("/")
        return len(captured)

    player = Delver().player
    one = queries(player)
    for _ in range(3):
        Delver(make_hero(player=player))
    assert queries(player) == one <= 10
