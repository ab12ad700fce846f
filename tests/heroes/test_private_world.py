"""What a stranger sees of a private world, and who gets in."""

import re
from datetime import timedelta

import pytest
from django.contrib.admindocs.views import simplify_regex
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, resolve
from django.utils import timezone

from battles.arena import challenges
from benchmarks import tour
from dragons.catalog.models import HeroClass
from dragons.heroes import invitations
from dragons.heroes.models import Gate, Invitation, Player
from dragons.web import privacy
from tests.factories import format_id, gather, make_hero

PASSWORD = "a long winter's tale"
# A route joins this list only if it shows nothing of the players, or its address is a secret.
FOR_ANYONE = {
    "home",
    "invite",
    "first-admin",
    "sign-in",
    "private-link",
    "art",
    "manifest",
    "television",
}


def routes(patterns=None, prefix="/"):
    """Every route, with whatever fits in place of its arguments, and its entry."""
    for entry in patterns or get_resolver().url_patterns:
        text = re.sub(r"\(([\w-]+)\|[^)]*\)", r"\1", str(entry.pattern))  # The first of a choice.
        text = simplify_regex(text).replace("<code>", "1-1")  # A loadout's has several numbers.
        text = re.sub("<[^>]*>", "1", text).removeprefix("/").replace("\\", "")
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, prefix + text)
        else:
            yield prefix + text, entry


def join(path, name="Newcomer"):
    warrior = HeroClass.objects.get(name="Warrior").pk
    form = {"name": name, "hero_class": warrior, "hero_name": "Atreus"}
    return Client().post(path, form, follow=True)


def has_joined(name="Newcomer"):
    return Player.objects.filter(name=name).exists()


def test_a_stranger_is_turned_away_from_every_route_and_its_socket(settle, client):
    settle(entry="invitation")
    shown = set()
    for path, entry in routes():
        assert resolve(path).func is entry.callback or path.startswith("/admin/"), path
        if hasattr(entry.callback, "public"):
            shown.add(entry.name)
        elif resolve(path).app_name == "admin":
            assert client.get(path, follow=True).resolver_match.view_name == "admin:login", path
        else:
            assert client.get(path).url.partition("?")[0] == "/", path
            assert "You are signed out" in client.post(path).text, path
            assert privacy.shuts_out(path), path
    assert shown == FOR_ANYONE


@pytest.mark.slow
def test_no_real_page_shows_a_stranger_a_name(settle, client):
    player, pages = tour.players_pages("Testino")
    for name in ("profile", "ladder", "replay", "challenge"):
        assert "Testino" in client.get(pages[name]).text
    settle(entry="invitation")
    for path in pages.values():
        for headers in ({}, {"HX-Request": "true"}):
            assert "Testino" not in client.get(path, follow=True, headers=headers).text, path
    assert "Testino" not in (refused := join("/", "testino").text)
    assert "is taken" not in refused
    client.force_login(player)
    assert {client.get(path).status_code for path in pages.values()} == {200}


def test_an_invitation_lets_in_so_many_until_it_ends_or_is_revoked(settle, client):
    settle(entry="invitation")
    two, past = (
        Invitation.objects.create(uses=2, last_day=timezone.localdate()),
        timezone.localdate() - timedelta(days=1),
    )
    client.force_login(make_hero(player=Player.objects.create_user("Member")).player)
    assert client.get(two.get_absolute_url()).url == "/"
    assert "is taken" in join(two.get_absolute_url(), "Member").text
    for name in ("Ann", "Bob"):
        assert join(two.get_absolute_url(), name).resolver_match.url_name == "battle"
    for invitation, why in (
        (two, "is used up"),
        (Invitation.objects.create(last_day=past), "has expired"),
        (Invitation.objects.create(revoked=True), "was revoked"),
    ):
        assert f"That invitation {why}" in join(invitation.get_absolute_url()).text
    assert "By invitation only" in join("/").text
    settle(entry="closed")
    assert "Sign-ups are closed" in join(Invitation.objects.create().get_absolute_url()).text
    assert not has_joined()


def test_a_players_link_lets_a_friend_in_if_the_host_allows_and_while_it_is_open(settle):
    member, arena = make_hero(), format_id("Arena")
    duel, party = challenges.issue(member, format_id=arena), gather(member)
    named = challenges.call_out(member, make_hero().player, arena)
    for settings in ({"entry": "invitation"}, {"entry": "closed", "links_let_in": True}):
        settle(**settings)
        assert member.player.name not in join(duel.get_absolute_url()).text
    settle(entry="invitation")
    assert not privacy.shuts_out(duel.get_absolute_url())
    for link, name in ((party, "Ann"), (duel, "Bob")):
        join(link.get_absolute_url(), name)
        assert has_joined(name)
    for link in (duel, named):
        assert member.player.name not in Client().get(link.get_absolute_url(), follow=True).text
        assert privacy.shuts_out(link.get_absolute_url())
        join(link.get_absolute_url())
    assert not has_joined()


def test_the_worlds_name_and_welcome_are_text_and_cost_no_query(settle, client):
    settle(name="Tom's <Keep>", welcome="Wipe your <feet>")
    with CaptureQueriesContext(connection) as queries:
        pages = [client.get("/").text, client.get("/arena/ladder/").text]
        client.force_login(make_hero().player)
        pages.append(client.get("/").text)
    assert all("· Tom&#39;s &lt;Keep&gt;</title>" in page for page in pages)
    assert ["Wipe your &lt;feet&gt;" in page for page in pages] == [True, False, True]
    assert client.get("/manifest.webmanifest").json()["name"] == "Tom's <Keep>"
    assert not [query for query in queries if Gate._meta.db_table in query["sql"]]


def test_the_worlds_settings_do_not_offer_to_add_another(db, client):
    client.force_login(Player.objects.create_superuser("Host"))
    assert "_addanother" not in client.get("/admin/heroes/gate/", follow=True).text


@pytest.mark.parametrize("guest", [False, True])
def test_the_first_admins_link_works_once(settle, client, guest):
    settle(entry="closed")
    link = invitations.for_first_admin().get_absolute_url()
    assert invitations.for_first_admin().get_absolute_url() == link
    assert client.get(link.replace("first-admin", "invite")).status_code == 404
    if guest:
        client.force_login(make_hero(player=Player.objects.create_user("Host")).player)
    fields = ("new_password1", "new_password2") if guest else ("password1", "password2")
    assert "too short" in client.post(link, dict.fromkeys(fields, "x") | {"name": "Host"}).text
    form = dict.fromkeys(fields, PASSWORD) | {"name": "Host"}
    assert client.post(link, form, follow=True).resolver_match.view_name == "admin:index"
    assert Player.objects.get(is_superuser=True, name="Host").check_password(PASSWORD)
    assert "has its admin already" in Client().get(link).text
    Player.objects.update(is_superuser=False)
    assert "is used up" in Client().get(link).text


def test_an_ordinary_invitation_makes_no_admin(db, client):
    assert client.get(f"/first-admin/{Invitation.objects.create().code}/").status_code == 404
