"""Conversations, and the mutes that belong to an account."""

import pytest

from dragons.heroes import mutes
from dragons.heroes.models import Player
from dragons.rules.refusal import Refused
from tests.factories import make_hero
from tests.live import Visitor


def test_chat_carries_on_into_a_rematch_and_reaches_no_other_duel(live_duel, server):
    duel, other = live_duel(), live_duel()
    duel.one.send(do="say", text="Good luck")
    duel.one.send(do="surrender")
    for socket in duel.sockets:
        socket.expect("Rematch")
        socket.send(do="rematch")
    duel.two.until(lambda: duel.two.code != duel.battle.code)
    duel.two.send(do="say", text="Once more")
    duel.one.expect("Once more")
    latecomer = Visitor(server).socket(f"/battles/{duel.two.code}/")
    latecomer.until(lambda: "Good luck" in latecomer.text and "Once more" in latecomer.text)
    other.one.send(do="say", text="Elsewhere")
    other.two.expect("Elsewhere")
    assert "Good luck" not in other.two.text


def test_a_mute_reaches_every_device_and_is_undone_on_the_account_page(live_duel):
    duel = live_duel()
    foe, visitor = duel.heroes[1].player, duel.visitors[0]
    duel.two.send(do="say", text="Boo")
    duel.one.expect("Boo")
    duel.one.send(do="mute", speaker=foe.pk)
    assert "Boo" not in duel.one.expect('aria-pressed="true"')
    phone = visitor.socket(duel.path)
    phone.until(lambda: 'aria-pressed="true"' in phone.text)
    assert "Boo" not in phone.text
    assert f"Unmute <bdi>{foe.name}" in visitor.get("/account/").page
    visitor.post(f"/account/unmute/{foe.pk}/")
    phone.expect("Boo")
    phone.send(do="mute")
    duel.one.expect("The chat is muted.")
    assert "The chat is muted." not in duel.two.text


def test_only_other_players_are_muted_and_not_too_many(db, monkeypatch):
    me, one, two = (make_hero().player_id for _ in range(3))
    monkeypatch.setattr(mutes, "MOST", 1)
    for speaker in (10**9, one, mutes.EVERYONE):
        mutes.set_mute(me, speaker, True)
    for speaker, why in ((me, "yourself"), (two, "at most 1 players")):
        with pytest.raises(Refused, match=why):
            mutes.set_mute(me, speaker, True)
    assert Player.objects.get(pk=me).mutes == [mutes.EVERYONE, one]
