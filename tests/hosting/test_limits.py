import re
import socket
from contextlib import ExitStack, closing, suppress
from functools import partial
from http.client import HTTPConnection
from ipaddress import ip_network
from select import select
from urllib.parse import urlencode

import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import connect

from benchmarks.client import socket_path
from dragons.heroes.models import Player
from dragons.site import bodies
from dragons.web import limits
from tests.factories import make_duel, make_hero, visit_as
from tests.hosting.hosts import ROOT, close_code, cookie_header, duellists, format_id
from tests.live import PATIENCE, Visitor, fresh_name, play_out, play_round, together, until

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
        (["10.0.0.0/8"], "10.0.0.1", "198.51.100.{}, 10.0.0.3, 203.0.113.9, 10.0.0.2"),
        (["127.0.0.0/8"], "::ffff:127.0.0.1", "2001:db8::{}"),
    ],
)
def test_a_forged_header_lifts_no_limit(counting, settings, caplog, proxies, peer, forwarded):
    settings.PROXIES = list(map(ip_network, proxies))
    assert [guess(peer, forwarded.format(n)) for n in range(11)] == [200] * 10 + [429]
    assert guess(peer, forwarded.format(11), "/admin/login/") == 429
    assert "over the limit" in caplog.text
    assert not re.search("hunter2|mistyped", caplog.text, re.IGNORECASE)


@pytest.mark.parametrize("forwarded", ["198.51.100.{}", "198.51.100.{}, 10.3.2.1"])
def test_players_behind_the_hosts_proxies_are_counted_apart(counting, settings, forwarded):
    settings.PROXIES = [ip_network("10.0.0.0/8")]
    assert {guess("10.1.2.3", forwarded.format(n)) for n in range(11)} == {200}


def test_the_log_names_a_proxy_that_is_not_listed(counting, caplog):
    guess("10.1.2.3", "198.51.100.1")
    assert re.search(r"10\.1\.2\.3.*DRAGONS_PROXIES", caplog.text)


def test_a_flood_of_sign_ups_is_refused_and_other_addresses_still_join(counting, client):
    for _ in range(limits.SIGN_UPS.rate.amount):
        limits.SIGN_UPS.spend("203.0.113.9")
    form = {"name": "Late", "hero_name": "Kratos", "hero_class": make_hero().hero_class_id}
    join = partial(client.post, "/", form)
    assert join(REMOTE_ADDR="203.0.113.9").status_code == 429
    assert join(REMOTE_ADDR="203.0.113.10").status_code == 302


def announce(visitor, path, size):
    """The answer to a request of which only the headers are sent."""
    headers = {"Content-Length": str(size), "Cookie": cookie_header(visitor)}
    with closing(HTTPConnection("127.0.0.1", visitor.server.port, timeout=PATIENCE)) as connection:
        connection.request("POST", path, headers=headers)
        with connection.getresponse() as response:
            return response.status, response.read().decode()


@pytest.mark.parametrize("path", ["/", "/admin/login/", "/admin/import/"])
def test_more_than_a_form_is_refused_before_it_is_sent(server, path):
    stranger, player = Visitor(server), visit_as(server, make_hero().player)
    forger = Visitor(server).get("/sign-in/")
    for cookie in forger.cookies:
        cookie.name = bodies.COOKIE
    for visitor in (stranger, player.get("/admin/import/"), forger):
        status, reason = announce(visitor, path, limits.FORM_BYTES + 1)
        assert (status, reason[:24]) == (413, "A form is at most 64 kB.")


def test_an_editor_may_send_an_upload_and_no_more(server):
    editor = visit_as(server, Player.objects.create_superuser(fresh_name())).get("/admin/import/")
    assert editor.post("/admin/import/", padding="x" * (1 << 20)).status == 200
    refused = announce(editor, "/admin/import/", limits.UPLOAD_BYTES + 1)
    assert refused == (413, "A request is at most 16 MB.")


def test_a_chunked_form_keeps_its_body(server):
    visitor, name = Visitor(server).get("/sign-in/"), fresh_name()
    [token] = (cookie.value for cookie in visitor.cookies)
    form = urlencode({"csrfmiddlewaretoken": token, "username": name}).encode()
    assert name in visitor.get("/sign-in/", iter([form[:9], form[9:]])).page
    assert visitor.status == 200


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/sign-in/", "/admin/login/"])
def test_a_page_does_not_wait_behind_a_crowd_of_passwords(host, path):
    player, token = Visitor(host.start()).join(), "t" * 32
    headers = {"Cookie": f"csrftoken={token}", "Content-Type": "application/x-www-form-urlencoded"}
    form = f"csrfmiddlewaretoken={token}&username=Someone&p%61ssword=guess"
    with ExitStack() as stack:
        crowd = [HTTPConnection("127.0.0.1", host.port) for _ in range(30)]
        for each in crowd:
            stack.enter_context(closing(each)).request("POST", path, form, headers)
        assert crowd[0].getresponse().status == 200
        assert player.get("/hero/").status == 200
        answered, _, _ = select([each.sock for each in crowd[1:]], [], [], 0)
        assert len(answered) < 15


@pytest.mark.slow
def test_where_the_system_holds_few_connections_the_rest_are_refused_and_play_goes_on(host):
    host.pretend("from dragons.web import limits; limits.CONNECTIONS_AT_ONCE = 20")
    player = Visitor(host.start()).join()
    battle, tabs = player.socket(), []
    with suppress(OSError, WebSocketException):
        while len(tabs) < 25:
            tabs.append(player.socket("/arena/"))
    assert 10 < len(tabs) < 20
    assert "can hold only 20" in host.logged
    play_round(battle)
    for tab in tabs:
        tab.close()
    until(host.ready, "room for a page")


def test_a_request_that_names_no_length_is_cut_off_at_the_limit(server):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    megabytes = (bytes(1 << 20) for _ in range(4 * limits.UPLOAD_BYTES >> 20))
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
    cookie = {"Cookie": cookie_header(visitors[0])}
    options = {"origin": server.url, "additional_headers": cookie, "close_timeout": 0}
    address = f"ws://127.0.0.1:{server.port}{socket_path(path)}"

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
