import re
from xml.etree import ElementTree

import pytest
from django.test import Client

from dragons.catalog.models.base import shipped
from dragons.catalog.views import GROUPS, art_url
from dragons.heroes.models import Player
from dragons.rules.content import Look
from tests.factories import make_hero

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def test_a_form_posted_by_another_site_is_refused_with_a_message():
    client = Client(enforce_csrf_checks=True)
    response = client.post("/", {"name": "Mallory", "hero_class": 1, "hero_name": "M"})
    assert response.status_code == 403
    assert "came from another site" in response.text
    assert not Player.objects.exists()


def test_pages_have_a_content_security_policy_and_are_not_cached(client):
    response = client.get("/")
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    assert "no-store" in response["Cache-Control"]


def test_static_files_and_pictures_are_cached_for_good(client):
    addresses = re.findall(r'(?:src|href)="(/(?:static|art)/[^"#]+)', client.get("/").text)
    assert len(addresses) > 10
    for address in addresses:
        assert "max-age=31536000" in client.get(address.replace("&amp;", "&"))["Cache-Control"]


def test_a_fragment_asked_for_after_the_session_ran_out_is_a_message_not_a_sign_in_page(client):
    response = client.get("/arena/", headers=HTMX)
    assert response["HX-Retarget"] == "#toasts"
    assert "You are signed out." in response.text
    assert "<html" not in response.text


def test_a_missing_page_and_an_unknown_address_lead_somewhere(client):
    missing, unknown = client.get("/battles/nothing/"), client.get("/", HTTP_HOST="other.example")
    assert (missing.status_code, unknown.status_code) == (404, 400)
    assert "Back to camp" in missing.text
    assert "DRAGONS_PUBLIC_URL" in unknown.text


def test_a_crash_shows_the_games_own_page_and_no_traceback(monkeypatch):
    client = Client(raise_request_exception=False)
    client.force_login(make_hero().player)
    monkeypatch.delattr("dragons.heroes.store.load")
    response = client.get("/")
    assert response.status_code == 500
    assert "Something broke on our side" in response.text
    assert "AttributeError" not in response.text


def test_the_game_can_be_added_to_a_home_screen(client):
    manifest = client.get("/manifest.webmanifest").json()
    assert manifest["display"] == "standalone"
    assert {client.get(icon["src"]).status_code for icon in manifest["icons"]} == {200}


@pytest.mark.parametrize("group", GROUPS)
def test_every_picture_is_well_formed_and_takes_its_colours(client, group):
    assert shipped(group)
    for name in shipped(group):
        picture = client.get(art_url(Look(f"{group}/{name}", "#123456", "#abcdef"))).text
        assert ElementTree.fromstring(picture).tag.endswith("svg")
        assert group in ("items", "props") or "#123456" in picture


@pytest.mark.parametrize(
    "address", ["parts/ink.svg", "heroes/none.svg", 'heroes/warrior.svg?main="><script>']
)
def test_a_pictures_address_can_only_name_a_picture_and_colours(client, address):
    assert client.get(f"/art/{address}").status_code == 404
