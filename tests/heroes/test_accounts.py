from datetime import timedelta

from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from dragons.catalog.models import HeroClass
from dragons.heroes.models import Gate, Hero, Player
from tests.battles.offline import play_out
from tests.factories import make_duel, make_hero
from tests.live import Visitor, fresh_name, together

PASSWORD = "a long winter's tale"


def join(client, name, hero_name="Kratos"):
    warrior = HeroClass.objects.get(name="Warrior").pk
    return client.post("/", {"name": name, "hero_class": warrior, "hero_name": hero_name})


def test_a_name_and_a_class_lead_straight_to_a_battle_and_a_years_session(db, client):
    response = join(client, "  Testino ")
    hero = Player.objects.get(name="Testino").hero
    assert response.url == f"/battles/{hero.battle_code}/"
    assert hero.player.is_guest
    assert response.cookies["dragons_session"]["max-age"] >= 365 * 24 * 3600


def test_a_guests_year_starts_again_while_they_keep_playing(db, client):
    client.force_login(make_hero().player)
    Session.objects.update(expire_date=timezone.now() + timedelta(days=3))
    assert "dragons_session" in client.get("/").cookies
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=360)
    assert "dragons_session" not in client.get("/").cookies


def test_a_taken_name_offers_sign_in_and_keeps_what_was_typed(db, client):
    Player.objects.create_user("Paul")
    page = join(client, "Paul", "Muad'Dib").text
    assert 'Is it yours? <a href="/sign-in/' in page
    assert 'value="Muad&#x27;Dib"' in page


def test_of_two_who_take_a_name_together_one_gets_it(server):
    name = fresh_name()
    visitors = together(*(lambda: Visitor(server).join(name=name) for _ in range(2)))
    assert sorted(visitor.path.startswith("/battles/") for visitor in visitors) == [False, True]
    assert Hero.objects.filter(player__name=name).count() == 1


def test_markup_in_a_name_stays_text(db, client):
    markup = '<b x="{0}">{{7*7}}'
    hero = make_hero(markup, player=Player.objects.create_user(markup))
    client.force_login(hero.player)
    match = make_duel(heroes=(hero, make_hero()))
    play_out(match)
    for path in (
        "/",
        "/account/",
        "/sign-out/",
        "/arena/",
        "/hero/",
        match.battle.get_absolute_url(),
    ):
        page = client.get(path).text
        assert "<b x=" not in page
        assert "{{7*7}}" in page


def test_a_guest_is_warned_before_signing_out(db, client):
    client.force_login(make_hero().player)
    assert "lose this name and its heroes" in client.post("/sign-out/").text
    assert client.get("/account/").status_code == 200
    client.post("/sign-out/", {"sure": ""})
    assert client.get("/account/").status_code == 302


def test_a_password_keeps_the_name_for_another_browser(db, client):
    player = make_hero(player=Player.objects.create_user("Paul")).player
    client.force_login(player)
    client.post("/account/", {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert client.post("/sign-out/").status_code == 302

    other = Client()
    assert "do not match" in other.post("/sign-in/", {"username": "Paul", "password": "no"}).text
    assert other.post("/sign-in/", {"username": "paul", "password": PASSWORD}).url == "/"
    assert "Kratos" in other.get("/").text


def test_closed_sign_ups_let_no_newcomer_in(db, client):
    Gate.objects.update_or_create(defaults={"entry": "closed"})  # This process has not heard.
    assert "closed sign-ups" in join(client, "Late").text
    assert not Player.objects.exists()
