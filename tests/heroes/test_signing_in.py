import re
from datetime import UTC, datetime, timedelta
from html import unescape

import pytest
from django.contrib.auth.models import Permission
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from dragons.heroes.models import Player
from dragons.heroes.private_links import key_of
from tests.heroes.test_accounts import PASSWORD, join

pytestmark = pytest.mark.django_db
BANNED = "The host has banned"


@pytest.fixture
def guest():
    """The browser of the guest Paul."""
    browser = Client()
    join(browser, "Paul")
    return browser


def playing_as(browser):
    found = re.search(r'"Menu for (.*?)"', browser.get("/sign-in/").text)
    return found and found[1]


def link_on(page):
    return re.search(r"http://\S+#[\w-]+", page.text)[0]


def by_link(link, browser=None):
    browser = browser or Client()
    browser.page = browser.post("/sign-in/link/", {"link": link, "sure": ""}).text
    return browser


def switch_back(browser):
    return by_link(
        re.search(r'name="link" value="(.*?)"', browser.get("/sign-in/").text)[1], browser
    )


@pytest.mark.parametrize("years", [2, -50])
def test_a_clock_that_is_wrong_for_a_while_signs_no_one_out(guest, monkeypatch, years):
    with monkeypatch.context() as wrong:
        wrong.setattr(timezone, "now", lambda: datetime.now(UTC) + timedelta(days=365 * years))
        assert "dragons_session" not in guest.get("/").cookies
    assert playing_as(guest) == "Paul"


@pytest.mark.parametrize("way", ["/sign-in/", "/admin/login/", "link", "joining"])
def test_a_guest_is_kept_whoever_signs_in_after_them(guest, way):
    host = Player.objects.create_superuser("Host", PASSWORD)
    if way == "link":
        assert "keeps the guest" in guest.post("/sign-in/link/", {"link": key_of(host)}).text
        by_link(key_of(host), guest)
    elif way == "joining":
        Session.objects.all().delete()
        join(guest, "Second")
    else:
        assert "keeps the guest" in guest.get(way).text
        guest.post(way, {"username": "Host", "password": PASSWORD})
    assert playing_as(guest) in ("Host", "Second")
    assert playing_as(switch_back(guest)) == "Paul"


def test_a_guest_who_signs_out_leaves_no_key_behind(guest):
    guest.post("/sign-out/", {"sure": ""})
    assert "Paul" not in guest.get("/").text


def test_a_link_signs_in_only_once_confirmed_and_is_not_used_up(guest):
    link, other = link_on(guest.get("/account/")), Client()
    assert link.startswith("http://testserver/sign-in/link/#")
    assert "Sign in as <bdi>Paul" in other.post("/sign-in/link/", {"link": link}).text
    assert playing_as(other) is None
    assert [playing_as(by_link(link)) for _ in range(2)] == ["Paul", "Paul"]


def test_revoking_a_link_signs_out_only_the_others_who_came_by_it(guest):
    link = link_on(guest.get("/account/"))
    phone, thief = by_link(link), by_link(link)
    new_link = link_on(phone.post("/account/revoke-link/", follow=True))
    assert [playing_as(each) for each in (guest, phone, thief)] == ["Paul", "Paul", None]
    assert "Paul" not in thief.get("/").text
    assert "was revoked" in by_link(link).page
    assert playing_as(by_link(new_link)) == "Paul"


def test_a_new_password_ends_the_link(guest):
    link = link_on(guest.get("/account/"))
    guest.post("/account/", {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert playing_as(by_link(link)) is None


def test_a_link_that_is_not_whole_signs_no_one_in(guest):
    key, other = key_of(Player.objects.get()), Player.objects.create_user("Other")
    for link in (key[:-1], f"{other.pk}{key[key.index('-') :]}", f"{'9' * 30}{key}", "é", "#"):
        assert "was revoked or cut short" in by_link(link).page


def test_a_host_issues_a_link_but_not_for_someone_who_outranks_them(guest, client):
    host, helper = Player.objects.create_superuser("Host"), Player.objects.create_user("Helper")
    Player.objects.filter(pk=helper.pk).update(is_staff=True)
    helper.user_permissions.add(Permission.objects.get(codename="change_player"))
    client.force_login(helper)

    def issue(*players):
        form = {"action": "issue_link", "_selected_action": [player.pk for player in players]}
        return client.post("/admin/heroes/player/", form, follow=True)

    assert playing_as(by_link(link_on(issue(Player.objects.named("Paul"))))) == "Paul"
    assert "You cannot do that to Host" in issue(host).text
    assert "Select one player" in issue(host, helper).text


def test_a_banned_player_is_told_so_and_keeps_their_cookie(guest, client):
    link = link_on(guest.get("/account/"))
    Player.objects.create_superuser("Host", PASSWORD)
    Player.objects.update(is_active=False)
    assert BANNED in guest.get("/hero/", follow=True).text
    assert BANNED in by_link(link).page
    for path in ("/sign-in/", "/admin/login/"):
        assert BANNED in client.post(path, {"username": "host", "password": PASSWORD}).text
        assert BANNED not in client.post(path, {"username": "host", "password": "a guess"}).text
    Player.objects.update(is_active=True)
    assert playing_as(guest) == "Paul"


@pytest.mark.parametrize(
    ("asked", "reached"), [("/daily/?a=1&b=2", "/daily/?a=1&b=2"), ("//elsewhere.example/", "/")]
)
def test_signing_in_leads_back_to_the_players_place_in_the_game(client, asked, reached):
    def carried(page):
        return unescape(re.search(r'name="next" value="(.*?)"', page.text)[1])

    player = Player.objects.create_user("Paul", PASSWORD)
    form = {
        "username": "Paul",
        "password": "no",
        "next": carried(client.get("/sign-in/", {"next": asked})),
    }
    page = client.post("/sign-in/", form)
    assert ('href="/?next=/daily/%3Fa%3D1%26b%3D2"' in page.text) == (reached != "/")
    form |= {"password": PASSWORD, "next": carried(page)}
    assert client.post("/sign-in/", form).url == reached

    other, form = Client(), {"link": key_of(player), "next": asked}
    form |= {"sure": "", "next": carried(other.post("/sign-in/link/", form))}
    assert other.post("/sign-in/link/", form).url == reached
