"""A night's socket, on the real server."""

import pytest
from websockets.exceptions import ConnectionClosed

from battles.models import Night
from battles.nights import actions
from tests.factories import format_id, make_duel, make_hero, visit_as
from tests.live import Visitor, until


@pytest.fixture
def room(server):
    """A host and a guest in a night's room, with their sockets."""
    players = [make_hero().player for _ in range(2)]
    terms = {"format_id": format_id("Arena"), "clock": 60, "games": 1, "minutes": 5}
    night = actions.create(players[0], terms | {"kind": "knockout"})
    actions.join(night.code, players[1])
    visitors = [visit_as(server, player) for player in players]
    sockets = [visitor.socket(night.get_absolute_url()) for visitor in visitors]
    for socket in sockets:
        socket.expect('id="cue"')
    yield night, visitors, sockets
    for socket in sockets:
        socket.close()
    actions.end(night.code, players[0])


def test_a_television_in_a_players_browser_gets_no_seat_chat_or_other_battle(room):
    night, (host, _), (one, two) = room
    one.send(do="say", text="a secret plan")
    two.expect("a secret plan")
    host.post(f"{night.get_absolute_url()}do/start/")
    battle = until(lambda: night.bouts.exclude(battle="").first()).battle
    television = host.socket(night.television_url)
    television.send(do="watch", battle=make_duel().battle.code)
    television.until(lambda: television.state)
    assert (television.code, television.state) == (battle, "watch")
    one.send(do="watch", battle=battle)
    one.until(lambda: one.state == "choose").pick()
    television.expect("Ready")
    television.pick(0)
    television.expect("only watching")
    for secret in ("a secret plan", "data-picked", 'id="move-0"'):
        assert secret not in television.text
    television.close()


def test_whoever_is_removed_is_out_of_the_chat(room, server):
    night, (host, guest), (_, two) = room
    entrant = Night.objects.get(pk=night.pk).entrants.latest("pk")
    host.post(f"{night.get_absolute_url()}do/remove/", entrant=entrant.pk)
    with pytest.raises(ConnectionClosed):
        two.expect("words that never come")
    for visitor, why in ((guest, "no chat here"), (Visitor(server), "who have a name")):
        socket = visitor.socket(night.get_absolute_url())
        socket.send(do="say", text="let me in")
        socket.expect(why)
        socket.close()
