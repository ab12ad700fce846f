import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from battles import finisher
from battles.arena import challenges, lobby, quick_match
from battles.models import Battle, Challenge
from dragons.catalog import snapshot
from dragons.heroes.models import Hero, Player
from dragons.rules.combat.fight import Outcome
from dragons.rules.raids import elders
from tests.factories import format_id, make_duel, make_hero
from tests.live import together

HTMX = {"HX-Request": "true"}


def call_out(client, duel_format="Arena", **whom):
    fields = {"format": format_id(duel_format)} | whom
    return client.post("/challenges/by-name/", fields, headers=HTMX)


def offer(hero, **options):
    return challenges.issue(hero, format_id=format_id("Arena"), **options)


def rows(client, kind):
    """What the lobby's buttons or links of one kind name."""
    return re.findall(rf'id="{kind}-(\w+)"', client.get("/arena/").text)


def test_the_lobby_shows_what_is_listed_and_nothing_private(db, arrive):
    viewer, host = arrive(), arrive()
    listed, private = offer(host.hero, listed=True), offer(host.hero)
    named = challenges.call_out(host.hero, arrive().player, format_id("Arena"))
    watched, hidden, ended = make_duel(listed=True), make_duel(), make_duel(listed=True)
    finisher.abandon(ended.battle.code)
    page = viewer.get("/arena/").text
    assert all(shown in page for shown in (listed.code, watched.battle.code, host.player.name))
    assert not any(each.code in page for each in (private, named, hidden.battle, ended.battle))


def test_a_listing_is_hidden_while_its_host_is_away_or_fighting(db, arrive):
    away, fighting = make_hero(), arrive().hero
    offer(away, listed=True), offer(fighting, listed=True)
    make_duel(heroes=(fighting, make_hero()))
    viewer = arrive()
    assert rows(viewer, "take") == []
    assert rows(viewer, "player") == [str(fighting.player_id)]


def test_a_listing_is_hidden_once_the_hero_who_made_it_is_dead(db, arrive):
    fallen, leader = arrive().hero, arrive().hero
    offer(fallen, listed=True)
    Hero.objects.filter(pk=fallen.pk).update(died=timezone.now())
    make_hero("Heir", player=fallen.player)
    party = challenges.issue(leader, elder_id=elders(snapshot.current())[0].id, listed=True)
    challenges.join(party.code, make_hero())
    assert rows(arrive(), "take") == [party.code]


def test_a_duel_or_raid_from_the_lobby_is_listed_and_one_by_name_is_not(db, arrive):
    duel = challenges.join(offer(make_hero(), listed=True).code, make_hero())
    party = challenges.issue(make_hero(), elder_id=elders(snapshot.current())[0].id, listed=True)
    challenges.join(party.code, make_hero())
    raid, foe = challenges.start(party.code, party.host), make_hero()
    challenges.join(challenges.call_out(make_hero(), foe.player, format_id("Arena")).code, foe)
    assert set(rows(arrive(), "watch")) == {duel.battle.code, raid.battle.code}


def test_a_player_with_no_hero_may_look_around_and_is_told_what_they_need(db, arrive, client):
    foe, player = arrive().player, Player.objects.create_user("Host", seen=timezone.now())
    client.force_login(player)
    assert "You need someone to fight as" in client.get("/arena/").text
    assert "You need a living hero" in call_out(client, player=foe.pk).text
    assert client.get("/arena/quick/").url == "/arena/"
    assert player.name in arrive().get("/arena/").text


def test_more_viewers_cost_no_more_queries(db, arrive, django_assert_num_queries):
    viewers = [("/arena/", offer(arrive().hero, listed=True).host_id) for _ in range(5)]
    lobby.draw(viewers)
    with CaptureQueriesContext(connection) as alone:
        lobby.draw(viewers[:1])
    with django_assert_num_queries(len(alone)):
        lobby.draw(viewers)


def test_a_challenge_by_name_shows_on_every_page_of_that_player_alone(db, arrive):
    host, foe, other = arrive(), arrive(), arrive()
    link = call_out(host, name=f" {foe.player.name.upper()} ").headers["HX-Redirect"]
    for path in ("/", "/arena/ladder/", "/invitations/"):
        assert link in foe.get(path).text
        assert link not in other.get(path).text
    assert "for someone else" in other.post(link).text
    assert other.post(f"{link}decline/").status_code == 409
    assert foe.post(link).url == Battle.objects.get().get_absolute_url()
    assert link not in foe.get("/").text


def test_whoever_declines_is_left_in_peace_for_a_while(db, arrive):
    host, foe = arrive(), arrive()
    link = call_out(host, player=foe.player.pk).headers["HX-Redirect"]
    answer = foe.post(f"{link}decline/", headers=HTMX)
    assert (answer.status_code, link in answer.text) == (200, False)
    assert "was declined" in host.get(link).text
    assert "has just declined" in call_out(host, "Epic", player=foe.player.pk).text
    Challenge.objects.update(expires=timezone.now())
    assert call_out(host, player=foe.player.pk).status_code == 200


def test_a_challenge_in_another_format_replaces_the_first(db, arrive):
    host, foe = arrive(), arrive()
    call_out(host, player=foe.player.pk), call_out(host, "Epic", player=foe.player.pk)
    assert [notice["format__name"] for notice in foe.player.invitations.notices()] == ["Epic"]


@pytest.mark.parametrize(
    ("whom", "why"),
    [
        ({"name": "<b>Nobody"}, "No player is called &lt;b&gt;Nobody."),
        ({}, "Name a player first."),
        ({"player": 10**30}, "Name a player first."),
        ({"player": "x"}, "Enter a whole number"),
    ],
)
def test_a_challenge_to_no_one_is_refused_with_the_reason(db, arrive, whom, why):
    assert why in call_out(arrive(), **whom).text
    assert not Challenge.objects.exists()


def test_no_one_calls_out_themselves_nor_a_banned_player_nor_in_no_format(db, arrive):
    host, banned = arrive(), arrive().player
    Player.objects.filter(pk=banned.pk).update(is_active=False)
    assert "cannot fight yourself" in call_out(host, name=host.player.name).text
    assert call_out(host, name=banned.name).status_code == 404
    assert "that format" in call_out(host, player=arrive().player.pk, format=10**30).text


def test_a_double_click_makes_one_challenge_and_one_listing(committed):
    hero, foe, arena = make_hero(), make_hero().player, format_id("Arena")
    named = together(*[lambda: challenges.call_out(hero, foe, arena)] * 3)
    listed = together(*[lambda: offer(hero, listed=True)] * 3)
    assert all(isinstance(made, Challenge) for made in named + listed)
    still = Challenge.objects.open().filter(host=hero.player)
    assert sorted(still.values_list("listed", flat=True)) == [False, True]
    still.update(expires=timezone.now() - timedelta(seconds=1))


def test_a_busier_world_costs_no_more_queries_and_no_longer_lists(db, arrive):
    viewer = arrive()
    paths = ("/arena/", "/arena/ladder/", f"/players/{viewer.player.pk}/")

    def grow(count):
        for _ in range(count):
            other = arrive()
            fought = make_duel("Arena", (viewer.hero, other.hero), listed=True)
            finisher.cut_short(fought.battle.code, Outcome("surrender", 0))
            offer(other.hero, listed=True), offer(viewer.hero)
            challenges.call_out(other.hero, viewer.player, format_id("Arena"))
            quick_match.enter(other.hero, format_id("Arena"))
            make_duel(listed=True)

    def queries():
        viewer.get("/arena/")
        with CaptureQueriesContext(connection) as made:
            assert all(viewer.get(path).status_code == 200 for path in paths)
        return len(made)

    grow(1)
    quiet = queries()
    grow(lobby.SHOWN)
    assert queries() == quiet
    assert {len(rows(viewer, kind)) for kind in ("take", "cancel", "watch")} == {lobby.SHOWN}
