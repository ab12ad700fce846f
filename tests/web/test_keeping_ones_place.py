import re
from html import unescape

import pytest
from django.test import Client

from battles.models import Battle
from battles.modes import spars
from dragons.catalog import snapshot
from dragons.heroes.models import Player
from tests.battles.test_challenges import issue, signed_in
from tests.factories import make_duel, make_hero
from tests.world.delving import Delver
from world import daily

pytestmark = pytest.mark.django_db


def link(response, words):
    found = re.search(
        rf'href="([^"]+)"[^>]*>(<svg[^>]*><use[^>]*></svg>)? ?{words}<', response.text
    )
    return unescape(found[1])


def join(client, path):
    fields = {"name": "Ann", "hero_name": "Kratos", "hero_class": min(snapshot.current().classes)}
    return client.post(path, fields)


def test_signing_in_leads_back_to_an_invitation_a_shop_or_a_duel():
    me = Delver(make_hero(player=Player.objects.create_user("Ann", "a long winter")))
    for path in (issue().get_absolute_url(), me.counter, make_duel().battle.get_absolute_url()):
        client = Client()
        form = link(client.get(path, follow=True), "Sign in")
        assert client.post(form, {"username": "Ann", "password": "a long winter"}).url == path


@pytest.mark.parametrize("path", ["/daily/", "/arena/"])
def test_a_newcomer_who_opens_a_link_ends_where_it_leads(client, path):
    assert join(client, client.get(path).url).url == path
    assert not Battle.objects.exists()


@pytest.mark.parametrize(
    "lure", ["//evil.example/", "https://evil.example/", "/\\evil.example", "x"]
)
def test_no_link_leads_a_newcomer_on_to_another_site(client, lure):
    assert join(client, f"/?next={lure}").url.startswith("/battles/")


def test_a_refused_form_leaves_the_player_where_they_were_with_the_reason():
    hero = make_hero()
    spars.start_spar(hero.pk)
    came_from = {"Referer": "http://testserver/arena/"}
    answer = signed_in(hero.player).post("/challenges/", headers=came_from, follow=True)
    assert answer.redirect_chain == [("/arena/", 302)]
    assert "<span>Kratos is in a fight.</span>" in answer.text


def test_links_out_of_a_daily_run_lead_to_its_hero_and_back_to_it():
    run = daily.start(make_hero().player)
    client = signed_in(run.player)
    room = client.get(run.get_absolute_url())
    assert link(room, "Hero") == f"/hero/{run.pk}/"
    for words in ("Bestiary and book", "Leaderboard"):
        assert link(client.get(link(room, words)), "To the depths") == run.get_absolute_url()
