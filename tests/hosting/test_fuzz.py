"""Seeded nonsense for every form and socket: nothing crashes, and a refusal changes nothing."""

import json
import re
from random import Random
from urllib.parse import quote

import pytest
from django import forms
from django.apps import apps
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from battles.arena import challenges
from battles.models import ChatLine, KeptReview, LogRow
from shop.counter import TRADES
from tests.battles import offline
from tests.factories import format_id, gather, make_duel, make_hero, visit_as
from tests.live import play_round
from tests.world.delving import Delver
from world.actions import ACTIONS

TRIES = 25
NUMBERS = [-7, 99, 2**15, 2**31, 2**63, -(2**63) - 1, 10**40]
WORDS = ["", " ", "\0", "a\0b", "NaN", "1e400", "1.5", "٣", "²", "ß" * 300, "\u202eabc", "😀",
         "\uffff", "<b>", "'; --", "%s{0}", "../..", "\r\nX: y", "0001-01-01", "9999-12-31",
         "9" * 5000]  # fmt: skip
NONSENSE = [*NUMBERS, *WORDS]
NOT_PLAY = ("admin", "auth", "catalog", "contenttypes", "sessions")


def routes(patterns, prefix="/"):
    for entry in patterns:
        if not isinstance(entry, URLResolver):
            yield f"{prefix}{entry.pattern}"
        elif not str(entry.pattern).startswith("admin/"):
            yield from routes(entry.url_patterns, f"{prefix}{entry.pattern}")


def field_names(form=forms.Form):
    for kind in form.__subclasses__():
        if not kind.__module__.startswith("dragons.catalog"):
            yield from (*kind.declared_fields, *field_names(kind))


ROUTES = [*routes(get_resolver().url_patterns), "/admin/login/"]
FIELDS = sorted({*field_names(), "next", "page", "sure", "stamp", "round"})


def stored():
    found = {}
    with connection.cursor() as cursor:
        for model in apps.get_models():
            # A review is kept when it is first read, and is only a cache.
            if model._meta.app_label not in NOT_PLAY and model is not KeptReview:
                cursor.execute(f"SELECT * FROM {model._meta.db_table}")
                found[model] = set(map(repr, cursor.fetchall()))
    return found


@pytest.fixture
def known(db):
    """Two delvers, and true values for addresses and fields: the first one's, and others'."""
    me, other = Delver(gold=500), Delver(gold=500)
    ended = make_duel("Classic")
    offline.play_out(ended)
    duel = challenges.issue(other.row, format_id=format_id("Epic"))
    things = [owned.id for delver in (me, other) for owned in delver.hero.items]
    return (
        me,
        other,
        {
            "hero_id": [me.pk] * 4 + [other.pk],
            "player_id": [me.player.pk, other.player.pk],
            "clerk_id": [me.counter.split("/")[-2]],
            "code": [duel.code, gather(me.row).code, ended.battle.code, make_duel().battle.code],
            "deed": list(ACTIONS),
            "name": list(TRADES),
            "thing": things,
            "player": [me.player.pk, other.player.pk],
            "member": [me.player.pk, other.player.pk],
            "choice": ["strength", "main_hand", "healing"],
        },
    )


@pytest.fixture
def savepoints(monkeypatch):
    """Inside the test's transaction, an action's own must still roll back by itself."""
    enter = transaction.Atomic.__enter__

    def enter_with_savepoint(block):
        monkeypatch.setattr(block, "savepoint", True)
        enter(block)

    monkeypatch.setattr(transaction.Atomic, "__enter__", enter_with_savepoint)


@pytest.mark.slow
def test_no_form_crashes_and_none_that_is_refused_changes_anything(known, savepoints):
    (me, other, true), random, before = known, Random(1), stored()
    session, faults, answers = me.client.cookies["dragons_session"].value, [], set()

    def value(name, sense):
        return str(random.choice(true.get(name, [1]) if random.random() < sense else NONSENSE))

    for route in ROUTES:
        for _ in range(TRIES):
            path = re.sub(r"<\w+:(\w+)>", lambda found: quote(value(found[1], 0.85), ""), route)
            sense, method = random.random(), random.choice(["get", "post", "post", "post"])
            fields = {name: value(name, sense) for name in FIELDS if random.random() < 0.9}
            client = Client(raise_request_exception=False)
            if random.random() < 0.85:
                client.cookies["dragons_session"] = session
            headers = random.choice([{}, {"HX-Request": "true"}])
            with transaction.atomic():
                response = getattr(client, method)(path, fields, headers=headers)
                status = response.status_code
                refused = status >= 400 or b"aria-invalid" in response.content
                if status >= 500:
                    faults.append(f"{method} {path[:80]}: {status} {response.exc_info}")
                elif (refused or method == "get") and stored() != before:
                    faults.append(f"{method} {path[:80]}: {status}, and the world changed")
                elif (
                    "<int:hero_id>" in route
                    and path.split("/")[2] == str(other.pk)
                    and status == 200
                ):
                    faults.append(f"{method} {path}: another player's hero")
                transaction.set_rollback(True)
            answers.add(status)
    assert not faults, "\n".join(faults)
    assert answers >= {200, 302, 400, 404, 409}


def test_no_socket_message_crashes_and_none_that_is_refused_is_stored(server):
    heroes, random = (make_hero(), make_hero()), Random(1)
    battle, elsewhere = make_duel("Epic", heroes).battle, make_duel("Epic").battle
    one, two = (visit_as(server, hero.player).socket(battle.get_absolute_url()) for hero in heroes)
    odd = [*NUMBERS, *WORDS[:-1], elsewhere.code, None, [], {"a": 1}, 1.5, float("inf"), "\ud800"]
    for _ in range(400):
        order = {"battle": battle.code, "do": "move", "round": 1, "move": 0}
        spoiled = [random.choice(list(order)), *random.sample(["foe", "ally", "text", "x"], 2)]
        text = json.dumps(
            order | {name: random.choice(odd) for name in spoiled[: random.randint(1, 3)]}
        )
        one.connection.send(random.choice([text] * 8 + [text[:-1], "[" * 2000 + text]))
        one.expect("toast")
    assert not LogRow.objects.filter(battle__in=[battle, elsewhere])
    for text in odd:
        one.send(do="say", text=text)
    one.pick(foe=10**18, ally=-(10**18))
    one.until(lambda: one.state == "wait")
    play_round(two, one)
    assert "could not store" not in one.text
    assert all(
        line.text.isprintable()
        for line in ChatLine.objects.filter(conversation=battle.get_absolute_url())
    )
