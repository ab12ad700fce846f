"""Friends who come through an HTTPS proxy or tunnel, or by a LAN address."""

import re
import socket
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from types import SimpleNamespace

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from benchmarks.chaos.services import NotInstalled, find_program
from benchmarks.server import is_listening
from dragons.site import addresses, machine
from tests.browser.steps import challenge_link, join, play_out
from tests.hosting.hosts import ROOT, format_id, newcomer
from tests.live import Visitor, free_port, play_round, until

PUBLIC = "https://dragons.example.org"
AROUND = """daemon off; master_process off; pid nginx.pid; events {}
http { access_log off; %s %s }"""


def ask(host, path="/", body=None, **headers):
    connection = HTTPConnection("127.0.0.1", host.port)
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request("POST" if body else "GET", path, body, named)
    with connection.getresponse() as response:
        response.text = response.read().decode()
    connection.close()
    return response


@contextmanager
def nginx_before(host, without=()):
    """The server block of the manual, with only its ports and files changed. Gives its address."""
    try:
        program, openssl = find_program("nginx"), find_program("openssl")
    except NotInstalled as missing:
        pytest.skip(str(missing))
    folder, port = host.folder, free_port()
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    files = ["-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"]
    subprocess.run([openssl, *request.split(), *files], check=True, capture_output=True)
    [block] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)
    for documented, here in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/dragons": str(folder),
        "127.0.0.1:8000": f"127.0.0.1:{host.port}",
    }.items():
        assert documented in block
        block = block.replace(documented, here)
    for header in without:
        block, found = re.subn(f"proxy_set_header {header} .*", "", block)
        assert found
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(AROUND % (scratch, block))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            until(lambda: is_listening(port), "nginx")
            yield f"https://localhost:{port}"
        finally:
            proxy.kill()  # With no master process, nginx can miss a gentler signal.


@pytest.fixture
def nginx(host):
    with nginx_before(host) as url:
        host.environment |= {"DRAGONS_PUBLIC_URL": url, "DRAGONS_RATE_LIMITS": "1"}
        host.start()
        yield url


@pytest.mark.slow
@pytest.mark.parametrize("without", [("Upgrade", "Connection"), ("Connection",)])
def test_the_log_names_the_headers_that_nginx_does_not_pass_on(host, chromium, without):
    with nginx_before(host, without) as url, chromium.new_context(ignore_https_errors=True) as one:
        host.environment["DRAGONS_PUBLIC_URL"] = url
        host.start()
        (page := one.new_page()).goto(url)
        page.evaluate("new WebSocket(`wss://${location.host}/ws/`)")
        until(lambda: "`Upgrade: websocket` and `Connection: upgrade`" in host.logged, "the log")


@pytest.mark.slow
def test_the_log_names_the_setting_that_an_https_proxy_needs(host, chromium):
    with nginx_before(host.start()) as url, chromium.new_context(ignore_https_errors=True) as one:
        (page := one.new_page()).goto(url)
        with page.expect_response(lambda response: response.status == 403):
            page.get_by_label("What's your name?").fill("Ann")
            page.get_by_label("Give your character a name").fill("Kratos")
            page.get_by_role("button", name="Fight").click()
    assert re.search(f"{url}.*DRAGONS_PUBLIC_URL", host.logged)


def test_the_log_names_the_setting_when_a_socket_comes_from_an_unknown_address(server):
    with pytest.raises(InvalidStatus):
        Visitor(server).socket("/arena/", origin="https://den.example.org")
    assert re.search("https://den.example.org.*DRAGONS_PUBLIC_URL", server.log.read_text())


def test_a_header_that_django_cannot_read_is_refused(server):
    assert ask(server, "/", "a=1", Content_Type="text/plain; a*=bogus''%41").status == 400


@pytest.mark.parametrize("root", ["/elsewhere", "https://elsewhere.example.org", "/sign-in"])
def test_no_client_moves_the_games_links(server, root):
    asked = ask(server, "/sign-in/", Daphne_Root_Path=root)
    links = [re.findall('href="(.*?)"', each.text) for each in (asked, ask(server, "/sign-in/"))]
    assert asked.status == 200
    assert links[0] == links[1]
    assert "/" in links[0]
    redirected = ask(server, "/account/", Daphne_Root_Path=root)
    assert redirected.getheader("Location") == ask(server, "/account/").getheader("Location")


@pytest.mark.slow
def test_the_documented_nginx_carries_a_duel_and_no_forged_address(nginx, host, chromium):
    options = {"base_url": nginx, "ignore_https_errors": True, "reduced_motion": "reduce"}
    with chromium.new_context(**options) as one, chromium.new_context(**options) as two:
        page, friend = one.new_page(), two.new_page()
        assert "max-age" in page.goto("/").headers["strict-transport-security"]
        join(page)
        play_out(page)
        link = challenge_link(page, duel_format="Classic")
        assert link.startswith(f"{nginx}/join/")
        friend.goto(link)
        join(friend, "Accept")
        page.wait_for_url("**/battles/*/")
        play_out(page, friend)
        cookies = {cookie["name"]: cookie for cookie in one.cookies()}
        assert cookies["dragons_session"]["secure"]
        assert cookies["csrftoken"]["secure"]
        form = {"username": "Someone", "csrfmiddlewaretoken": cookies["csrftoken"]["value"]}
        tries = [{"Origin": nginx, "X-Forwarded-For": f"203.0.113.{n}"} for n in range(11)]
        answers = [one.request.post("/sign-in/", form=form, headers=each).status for each in tries]
        assert answers == [200] * 10 + [429]
    assert "no issues" in host.run("check", "--deploy", "--fail-level=WARNING")


@pytest.mark.slow
def test_a_tunnel_needs_to_pass_on_neither_the_host_nor_the_scheme(host):
    host.environment["DRAGONS_PUBLIC_URL"] = f"{PUBLIC.upper()}:443/"
    host.start()
    token = "t" * 32
    form = {"Cookie": f"csrftoken={token}", "Content_Type": "application/x-www-form-urlencoded"}
    body = f"csrfmiddlewaretoken={token}&username=Someone"
    for headers in (
        {"Origin": PUBLIC},
        {"Origin": PUBLIC, "Host": "dragons.example.org"},
        {"Origin": PUBLIC, "X_Forwarded_Proto": "https"},
        {"Origin": host.url},  # The host's own browser.
    ):
        assert ask(host, "/sign-in/", body, **form | headers).status == 200
    for origin in ("https://elsewhere.example.org", "http://dragons.example.org"):
        refused = ask(host, "/sign-in/", body, Origin=origin, Host="dragons.example.org", **form)
        assert refused.status == 403
    plain = ask(host, "/arena/", X_Forwarded_Proto="http")
    assert plain.getheader("Location") == f"{PUBLIC}/arena/"
    assert ask(host, Host="elsewhere.example.org").status == 400
    assert "DRAGONS_PUBLIC_URL" in host.logged


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("HTTPS://Dragons.Example.org:443/", PUBLIC),
        ("http://den.local:8000", "http://den.local:8000"),
        ("https://[::1]:8443", "https://[::1]:8443"),
        ("https://drachenhöhle.example", "https://xn--drachenhhle-yfb.example"),
    ],
)
def test_a_public_address_is_read_as_a_browser_would_write_it(given, origin):
    assert addresses.public_origin(given) == origin


@pytest.mark.parametrize(
    "bad",
    ["example.org", "ftp://a.org", "https://", "https://a.org/game", "https://u:p@a.org",
     "https://a.org:99999", "https://a b", "https://[::1", "https://a.org?x=1"],
)  # fmt: skip
def test_a_bad_public_address_is_refused_with_an_example(bad):
    with pytest.raises(SystemExit, match="DRAGONS_PUBLIC_URL must be"):
        addresses.public_origin(bad)


def test_links_take_a_real_network_before_a_vpn_or_a_container_and_none_that_is_down(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "eth0": "192.168.0.9",
        "eth1": "169.254.3.4",
        "docker0": "172.17.0.1",
        "vEthernet (WSL)": "172.20.0.1",
        "office": "10.8.0.2",
        "wlan0": "192.168.1.20",
    }
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address, ptp=name == "office")]
        for name, address in interfaces.items()
    }
    states = {name: SimpleNamespace(isup=name != "eth0") for name in interfaces}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    best_first = ("wlan0", "docker0", "vEthernet (WSL)", "office", "eth1")
    assert machine.lan_addresses() == [interfaces[name] for name in best_first]


def test_the_game_answers_to_this_machines_name_and_lan_addresses(db, client):
    for name in (socket.gethostname(), *machine.lan_addresses()):
        assert client.get("/", headers={"Host": f"{name}:8000"}).status_code == 200


@pytest.mark.slow
def test_a_friend_on_the_lan_follows_a_link_that_the_host_made_at_localhost(host):
    """127.0.0.2 stands in for a LAN address, so that nothing listens beyond loopback."""
    host.pretend(f"""
from daphne import endpoints
from dragons.site import machine
machine.lan_addresses = lambda: ["127.0.0.2"]
loopback = [f"tcp:{host.port}:interface=127.0.0.{{n}}" for n in (1, 2)]
endpoints.build_endpoint_description_strings = lambda **asked: loopback""")
    host.start("serve", "--host", "0.0.0.0", "--port", str(host.port))
    lan = f"http://127.0.0.2:{host.port}"
    assert f"can open {lan}/" in host.logged
    player = newcomer(host)
    link = player.post("/challenges/", format=format_id(player, "Epic")).path
    assert f'value="{lan}{link}"' in player.page
    friend = Visitor(type("Lan", (), {"url": lan})).join(link)
    play_round(friend.socket(), player.socket(friend.path))
