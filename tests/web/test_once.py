"""A request that arrives twice acts once."""

import re
from datetime import timedelta

from django.conf import settings
from django.test import Client
from django.utils import timezone
from django.utils.http import urlencode

from battles.models import Battle
from dragons.catalog import snapshot
from dragons.heroes.models import Player
from dragons.web import once
from dragons.web.models import Intent
from tests.live import fresh_name, together
from tests.world.delving import Delver

FORM = "application/x-www-form-urlencoded"


def post(client, path, **fields):
    headers = {"HX-Request": "true"} if "/do/" in path else {}
    return client.post(path, urlencode(fields), FORM, headers=headers)


def first_form():
    client = Client(enforce_csrf_checks=True)
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', client.get("/").text))
    typed = {"name": fresh_name(), "hero_name": "K", "hero_class": min(snapshot.current().classes)}
    return client, hidden | typed


def twin_of(client):
    twin = Client(enforce_csrf_checks=True)
    twin.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    return twin


def spend(me, intent):
    return post(me.client, f"/hero/{me.pk}/do/spend/", choice="strength", intent=intent)


def test_a_resent_request_acts_once_and_a_new_intent_acts_again(db):
    me = Delver(experience=5000)
    assert [spend(me, intent).status_code for intent in "aab"] == [200, 204, 200]
    assert me.row.strength == 2


def test_a_request_that_was_refused_can_be_tried_again(db):
    me = Delver(experience=0)
    assert spend(me, "a").status_code == 409
    me.set(experience=5000)
    assert spend(me, "a").status_code == 200


def test_joining_twice_signs_in_one_guest_whichever_answer_arrives(committed):
    client, fields = first_form()
    browsers = [client, twin_of(client)]
    answers = together(*(lambda b=b: post(b, "/", **fields) for b in browsers))
    answers.append(post(client, "/", **fields))  # With the cookies of the first answer.
    hero = Player.objects.get(name=fields["name"]).heroes.get()
    assert {a["Location"] for a in answers} == {
        Battle.objects.get(code=hero.battle_code).get_absolute_url()
    }
    assert len({b.cookies[settings.SESSION_COOKIE_NAME].value for b in browsers}) == 1


def test_another_browser_cannot_be_handed_the_cookies_of_an_answer(db):
    client, fields = first_form()
    post(client, "/", **fields)
    answer = post(first_form()[0], "/", **fields)
    assert (answer.status_code, list(answer.cookies)) == (403, [])


def test_a_request_whose_server_died_under_it_is_not_done_again_and_says_so(db):
    me = Delver(experience=5000)
    spend(me, "a")
    Intent.objects.update(answer=None, at=timezone.now() - timedelta(minutes=1))
    assert "cannot tell" in spend(me, "a").text
    assert me.row.strength == 1


def test_only_old_intents_are_forgotten(db):
    Intent.objects.create(key="old", at=timezone.now() - 2 * once.KEPT)
    Intent.objects.create(key="new")
    once.forget_old()
    assert [intent.key for intent in Intent.objects.filter(key__in=["old", "new"])] == ["new"]
