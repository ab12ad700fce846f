from datetime import timedelta

import pytest
from django.test import Client

from battles.arena import challenges
from battles.models import Battle, Challenge
from dragons.heroes.models import Player
from dragons.rules.refusal import Refused
from tests.factories import format_id, make_hero
from tests.live import Visitor, together


def issue(hero=None, **options):
    return challenges.issue(hero or make_hero(), format_id=format_id("Classic"), **options)


def signed_in(player):
    client = Client()
    client.force_login(player)
    return client


def test_of_two_who_accept_together_one_gets_the_seat_and_the_other_may_watch(committed):
    challenge = issue()
    heroes = make_hero(), make_hero()
    results = together(*(lambda h=h: challenges.join(challenge.code, h) for h in heroes))
    [refused] = [result for result in results if isinstance(result, Refused)]
    challenge.refresh_from_db()
    assert Client().get(refused.link).url == challenge.battle.get_absolute_url()
    for hero in heroes:
        hero.refresh_from_db()
    assert sorted(hero.battle_code for hero in heroes) == ["", challenge.battle.code]


def test_a_newcomer_who_accepts_is_in_the_duel(server):
    challenge = issue()
    newcomer = Visitor(server).join(challenge.get_absolute_url())
    challenge.refresh_from_db()
    assert newcomer.path == challenge.battle.get_absolute_url()
    assert newcomer.socket().state == "choose"


def test_looking_at_a_link_changes_nothing_and_shows_a_preview_card(db):
    challenge = issue()
    players = Player.objects.count() + 1
    for client in (Client(), signed_in(make_hero().player), signed_in(challenge.host)):
        assert "og:image" in client.get(challenge.get_absolute_url()).text
    challenge.refresh_from_db()
    assert (challenge.state, challenge.members.count()) == ("open", 1)
    assert Player.objects.count() == players


def test_no_one_fights_themselves_even_with_a_second_hero(db):
    challenge = issue()
    challenges.join(challenge.code, make_hero("Twin", player=challenge.host))
    signed_in(challenge.host).post(challenge.get_absolute_url())
    assert not Battle.objects.exists()


def test_one_player_who_accepts_from_two_devices_is_in_the_duel_on_both(committed):
    challenge, player = issue(), make_hero().player
    devices = signed_in(player), signed_in(player)
    answers = together(*(lambda d=d: d.post(challenge.get_absolute_url()) for d in devices))
    challenge.refresh_from_db()
    assert [answer.url for answer in answers] == [challenge.battle.get_absolute_url()] * 2


def test_only_its_host_cancels_a_challenge(db):
    challenge = issue()
    path = f"{challenge.get_absolute_url()}withdraw/"
    assert signed_in(make_hero().player).post(path).status_code == 409
    assert Challenge.objects.get(pk=challenge.pk).state == "open"
    signed_in(challenge.host).post(path)
    assert "was cancelled" in Client().get(challenge.get_absolute_url()).text


def test_an_expired_challenge_cannot_be_accepted(db):
    challenge = issue(lifetime=timedelta(0))
    with pytest.raises(Refused, match="expired"):
        challenges.join(challenge.code, make_hero())


def test_a_host_who_lets_the_lan_in_shares_a_link_that_friends_can_open(db, settings):
    challenge, settings.LAN_ADDRESS = issue(), "192.0.2.7"
    page = signed_in(challenge.host).get(challenge.get_absolute_url(), HTTP_HOST="127.0.0.1:8000")
    assert f'value="http://192.0.2.7:8000{challenge.get_absolute_url()}"' in page.text


def test_a_member_too_large_for_the_database_is_refused(db):
    challenge = issue()
    path = f"{challenge.get_absolute_url()}withdraw/"
    assert signed_in(challenge.host).post(path, {"member": 10**30}).status_code == 400


def test_a_banned_players_challenge_cannot_be_accepted(db):
    challenge = issue()
    Player.objects.filter(pk=challenge.host_id).update(is_active=False)
    with pytest.raises(Refused, match="left the game"):
        challenges.join(challenge.code, make_hero())


def test_a_challenge_in_a_format_since_retired_cannot_be_accepted(db):
    challenge = issue()
    challenge.format.retired = True
    challenge.format.save()
    with pytest.raises(Refused, match="out of the game"):
        challenges.join(challenge.code, make_hero())
