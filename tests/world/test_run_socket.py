"""A run is one page, which its socket keeps true."""

import re
from urllib.parse import urlencode

import pytest
from websockets.exceptions import ConnectionClosed

from battles import finisher
from tests.factories import visit_as
from tests.live import play_out, play_round
from tests.world.delving import MIGHTY, Delver


@pytest.fixture
def me(server):
    delver = Delver()
    delver.path, delver.visitor = f"/dungeon/{delver.pk}/", visit_as(server, delver.player)
    yield delver
    delver.player.delete()


def open_door(me, door=0):
    me.visitor.post(f"{me.path}open/", depth=me.place.here.depth, door=door)


def test_every_tab_follows_a_door_a_fight_and_the_room_behind_it(me):
    me.set(**MIGHTY)
    tabs = [me.visitor.socket(me.path) for _ in range(2)]
    open_door(me, me.approach(lambda room: room.kind == "fight"))
    for tab in tabs:
        tab.until(lambda tab=tab: tab.state == "choose")
    play_out(tabs[0])
    for tab in tabs:
        tab.until(lambda tab=tab: f"Depth {me.run.depth}</h1>" in tab.text)
        assert tab.text.rindex("Victory") < tab.text.rindex('id="live"')


def test_an_action_sends_only_the_parts_that_it_changed(me):
    socket = me.visitor.socket(me.path)
    me.visitor.post(f"{me.path}do/spend/", choice="dexterity")
    assert re.findall(r'<\w+ id="(live|scene|vitals|training|finds)"', socket.read()) == [
        "training"
    ]


def test_a_socket_that_comes_back_in_mid_fight_gets_only_the_rounds_that_it_lacks(me):
    me.set(experience=10**7, health=2000)
    open_door(me, me.approach(lambda room: sum(enemy.hp for enemy in room.enemies) > 120))
    socket = me.visitor.socket(me.path)
    for _ in range(2):
        play_round(socket)
    again = me.visitor.socket(f"{me.path}?drawn=fight+{socket.code}&entries=1")
    again.until(lambda: again.state)
    assert re.findall(r'data-round="(\d+)"|id="(?:live|battle)"', again.text) == ["2"]


def test_a_tab_goes_to_the_counter_and_is_called_from_it_to_a_fight(me):
    socket = me.visitor.socket(me.path)
    socket.connection.send(f"go {me.counter}")
    assert "For sale" in socket.read()
    open_door(me)
    assert f'data-path="{me.path}"' in socket.expect("Select a move")
    finisher.abandon(socket.code)
    socket.connection.send(f"go {me.path}")
    socket.until(lambda: "What you ran from" in socket.text)


def test_a_socket_is_shown_no_one_elses_run_and_no_other_page(me):
    other = Delver()
    for path in (f"/dungeon/{other.pk}/", f"/hero/{other.pk}/", other.counter, "/admin/", "/\0"):
        socket = me.visitor.socket(me.path)
        socket.connection.send(f"go {path}")
        with pytest.raises(ConnectionClosed):
            socket.read()
    other.player.delete()


def press(socket, path, **fields):
    socket.connection.send(f"do {path}?{urlencode(fields)}")
    return socket.expect('data-event="press:')


def test_a_press_that_comes_again_on_the_next_socket_acts_once(me):
    me.set(experience=10_000)
    before, spend = me.row.dexterity, f"{me.path}do/spend/"
    for intent in "aab":
        socket = me.visitor.socket(me.path)
        assert "press:done" in press(socket, spend, choice="dexterity", intent=intent)
    assert me.row.dexterity == before + 2


def test_a_refused_press_says_why_and_can_be_tried_again(me):
    socket, rest = me.visitor.socket(me.path), f"{me.path}do/rest/"
    assert re.search(r'class="toast.*press:refused', press(socket, rest, intent="a"), re.S)
    me.set(health=1)
    assert "press:done" in press(socket, rest, intent="a")
    assert me.row.health > 1


def test_a_socket_presses_no_one_elses_buttons_and_none_of_another_page(me):
    other, socket = Delver(), me.visitor.socket(me.path)
    for path in (f"/dungeon/{other.pk}/open/", "/sign-out/", "/admin/", me.path, "/\0"):
        assert "no such place" in press(socket, path, depth=1, door=0)
    assert other.run.depth == 1
    other.player.delete()
