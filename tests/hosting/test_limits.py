import re
import socket
from contextlib import suppress
from functools import partial
from http.client import HTTPConnection
from ipaddress import ip_network

import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from dragons import limits
from tests.factories import make_duel, make_hero, visit_as
from tests.hosting.hosts import ROOT, close_code, duellists, format_id
from tests.live import PATIENCE, Visitor, play_out, play_round, together

UNWELCOME = 4008
RATES = [limit for limit in vars(limits).values() if isinstance(limit, limits.Limit)]


@pytest.fixture
def limited(host):
    host.environment["DRAGONS_RATE_LIMITS"] = "1"
    return host.start()


@pytest.fixture
def counting(db, settings):
    settings.RATE_LIMITS = True
    yield
    for limit in RATES:
        limit.limiter.storage.reset()


def test_the_manual_states_every_rate():
    manual = (ROOT / "docs/hosting.md").read_text()
    stated = re.findall(r"\| (\d+/[\w ]+)", manual)
    assert sorted(str(limits.parse(rate)) for rate in stated) == sorted(str(r.rate) for r in RATES)


@pytest.mark.slow
def test_a_classroom_behind_one_address_plays_at_once_on_sqlite_with_no_refusal(limited):
    def lesson():
        pupils = duellists(limited)
        tabs = [pupil.socket("/arena/") for pupil in pupils]
        sockets = [pupil.socket() for pupil in pupils]
        for each in sockets:
            each.send(do="say", text="Hello")
        play_out(*sockets)
        for pupil in pupils:
            assert pupil.post("/sign-in/", username=pupil.name).status == 200
            pupil.post("/battles/spar/", format=format_id(pupil, "Classic"))
            play_out(pupil.socket())
        assert not any("could not store" in each.text for each in sockets + tabs)

    assert together(*[lesson] * 15) == [None] * 15
    assert limited.sql("SELECT count(*) FROM heroes_player") == [(30,)]
    assert not re.search("WARNING|ERROR", limited.logged)


@pytest.mark.slow
def test_a_flood_of_chat_frames_or_sockets_stops_only_the_one_who_floods(limited):
    noisy, quiet = duellists(limited)
    one, two = noisy.socket(), quiet.socket()
    for _ in range(limits.CHAT.rate.amount + 1):
        one.send(do="say", text="Spam")
    one.expect("Too many chat lines")
    flood = noisy.socket()
    with suppress(ConnectionClosed):
        for _ in range(20 * limits.FRAMES.rate.amount):
            flood.connection.send("ping")
    assert close_code(flood) == UNWELCOME
    tabs = [noisy.socket("/arena/") for _ in range(limits.SOCKETS_PER_PLAYER - 1)]
    with pytest.raises(InvalidStatus):
        noisy.socket("/arena/")
    play_round(one, two)
    assert "over the limit on chat lines" in limited.logged
    for tab in tabs:
        tab.close()


def guess(peer, forwarded="", path="/sign-in/"):
    form, headers = {"username": "Mistyped", "password": "hunter2"}, {"X-Forwarded-For": forwarded}
    return Client().post(path, form, headers=headers, REMOTE_ADDR=peer).status_code


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded"),
    [
        ([], "127.0.0.1", "198.51.100.{}"),
        (["127.0.0.0/8"], "203.0.113.9", "198.51.100.{}"),
        (["127.0.0.0/8"], "127.0.0.1", "198.51.100.{}, 203.0.113.9"),
        (["127.0.0.0/8"], "127.0.0.1", "nonsense {}"),
        (["127.0.0.0/8"], "::ffff:127.0.0.1", "2001:db8::{}"),
    ],
)
def test_a_forged_header_lifts_no_limit(counting, settings, caplog, proxies, peer, forwarded):
    settings.PROXIES = list(map(ip_network, proxies))
    assert [guess(peer, forwarded.format(n)) for n in range(11)] == [200] * 10 + [429]
    assert guess(peer, forwarded.format(11), "/admin/login/") == 429
    assert "over the limit" in caplog.text
    assert not re.search("hunter2|mistyped", caplog.text, re.IGNORECASE)


def test_players_behind_the_hosts_proxy_are_counted_apart(counting, settings):
    settings.PROXIES = [ip_network("10.0.0.0/8")]
    assert {guess("10.1.2.3", f"198.51.100.{n}") for n in range(11)} == {200}


def test_a_flood_of_sign_ups_is_refused_and_other_addresses_still_join(counting, client):
    for _ in range(limits.SIGN_UPS.rate.amount):
        limits.SIGN_UPS.spend("203.0.113.9")
    form = {"name": "Late", "hero_name": "Kratos", "hero_class": make_hero().hero_class_id}
    join = partial(client.post, "/", form)
    assert join(REMOTE_ADDR="203.0.113.9").status_code == 429
    assert join(REMOTE_ADDR="203.0.113.10").status_code == 302


def test_an_oversized_request_is_refused_before_it_is_sent(server):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    connection.request("POST", "/", headers={"Content-Length": str(limits.REQUEST_BYTES + 1)})
    with connection.getresponse() as response:
        assert (response.status, response.read()) == (413, b"A request is at most 16 MB.")
    assert Visitor(server).post("/", name="x" * (3 << 20)).status == 400


def test_a_request_that_names_no_length_is_cut_off_at_the_limit(server):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    megabytes = (bytes(1 << 20) for _ in range(4 * limits.REQUEST_BYTES >> 20))
    with pytest.raises(ConnectionError):
        connection.request("POST", "/", megabytes)
    assert Visitor(server).get("/healthz").status == 200


def test_a_reader_too_slow_for_its_socket_is_dropped_and_the_duel_goes_on(server):
    heroes = make_hero(), make_hero()
    path = make_duel("Arena", heroes).battle.get_absolute_url()
    visitors = [visit_as(server, hero.player) for hero in heroes]
    one, two = (visitor.socket(path) for visitor in visitors)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    cookie = {"Cookie": "; ".join(f"{c.name}={c.value}" for c in visitors[0].cookies)}
    options = {"origin": server.url, "additional_headers": cookie, "close_timeout": 0}
    address = f"ws://127.0.0.1:{server.port}/ws{path}"

    def never_read(slow):
        """Each is refused with a few kilobytes. Few at a time, so that only the socket fills."""
        for _ in range(500):
            for _ in range(40):
                slow.send("nonsense")
            two.connection.send("ping")
            two.expect("pong")

    connection = connect(address, sock=narrow, max_queue=1, **options)
    with connection as slow, pytest.raises(ConnectionClosed):
        never_read(slow)
    play_round(one, two)
