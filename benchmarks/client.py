"""A player without a browser: real requests, and a real socket."""

import asyncio
import gzip
import json
import re
import time
from html import unescape
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from benchmarks.server import HOST, BenchmarkError
from dragons import RELEASE
from dragons.rules.combat.fight import WAIT

STALL_SECONDS = 30
KEEP_ALIVE_SECONDS = 30
TURN = re.compile(rb'data-state="(\w+)"><input type="hidden" name="round" value="(\d+)"')
NOTE = re.compile(rb'id="note-(\d+)"( class="obstacle")?')
BATTLE = re.compile(rb'name="battle" value="(\w+)"')
BUTTON = re.compile(r'<button([^>]*) hx-post="([^"]+)"([^>]*)>(.*?)</button>', re.DOTALL)
VALUES = re.compile(r"hx-vals='(.*?)'")
ABOUT = re.compile(r'<span class="unseen"> (.*?)</span>')

_radios: dict[tuple[int, str], str] = {}


def socket_path(page: str) -> str:
    return f"/ws{page}{'&' if '?' in page else '?'}{urlencode({'release': RELEASE})}"


class Button(NamedTuple):
    path: str
    fields: dict[str, object]
    about: str
    repeatable: bool  # A browser sends it with no intent.


def buttons(page: str, action: str) -> list[Button]:
    """Those of a page that can be pressed, and whose address ends with this action."""
    found = []
    for _, path, rest, label in BUTTON.findall(page):
        if path.endswith(f"/{action}/") and " disabled" not in rest:
            values, about = VALUES.search(rest), ABOUT.search(label)
            fields = json.loads(values[1]) if values else {}
            found.append(
                Button(path, fields, unescape(about[1]) if about else "", "data-repeatable" in rest)
            )
    return found


class Response(NamedTuple):
    status: int
    location: str
    text: str


class Client:
    """Someone with cookies. Requests block, and redirects are not followed.

    With `keep_alive` they keep their connection and ask for compression, as a browser does.
    """

    def __init__(self, port: int, *, keep_alive: bool = False) -> None:
        self.port, self.cookies, self.keep_alive = port, SimpleCookie(), keep_alive
        self.kept: tuple[HTTPConnection, float] | None = None

    def _connection(self) -> HTTPConnection:
        """The last, unless the server may be about to close it."""
        if self.kept and time.monotonic() - self.kept[1] < KEEP_ALIVE_SECONDS:
            return self.kept[0]
        return HTTPConnection(HOST, self.port, timeout=STALL_SECONDS)

    @property
    def cookie_header(self) -> str:
        return "; ".join(f"{name}={morsel.value}" for name, morsel in self.cookies.items())

    def csrf_token(self) -> str:
        """Each world has its own name for the cookie, which any page sets."""
        if not any(name.startswith("csrftoken") for name in self.cookies):
            self.request("/sign-in/")
        return next((m.value for n, m in self.cookies.items() if n.startswith("csrftoken")), "")

    def request(
        self, path: str, fields: dict[str, object] | None = None, *, htmx: bool = False
    ) -> Response:
        """A GET, or with `fields` a POST."""
        headers = {"HX-Request": "true"} if htmx else {}
        if fields is not None:
            headers["X-CSRFToken"] = self.csrf_token()
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        headers["Cookie"] = self.cookie_header
        headers["Accept-Encoding"] = "gzip" if self.keep_alive else "identity"
        connection = self._connection()
        try:
            method, body = ("GET", None) if fields is None else ("POST", urlencode(fields))
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(cookie)
            location = response.getheader("Location") or response.getheader("HX-Redirect", "")
            content = response.read()
            content = (
                gzip.decompress(content) if response.getheader("Content-Encoding") else content
            )
            return Response(response.status, urlsplit(location).path, content.decode())
        finally:
            if self.keep_alive:
                self.kept = connection, time.monotonic()
            else:
                connection.close()

    def submit(self, path: str, **fields: object) -> str:
        """Post a form that must succeed, and give the path that it leads to."""
        response = self.request(path, fields)
        if not response.location:
            raise BenchmarkError(f"{path} answered {response.status}")
        return response.location

    def radio(self, path: str, label: str) -> str:
        """The value of a page's radio button."""
        if (self.port, label) not in _radios:
            found = re.search(rf'value="(\d+)" aria-label="{label}"', self.request(path).text)
            if not found:
                raise BenchmarkError(f"{path} offers no {label}")
            _radios[self.port, label] = found[1]
        return _radios[self.port, label]

    def join(self, name: str, hero_class: str, path: str = "/") -> str:
        """Fill in the first page's form, there or on an invitation."""
        chosen = self.radio(path, hero_class)
        return self.submit(path, name=name, hero_class=chosen, hero_name=name)

    async def watch(self, path: str) -> "Screen":
        socket = await connect(
            f"ws://{HOST}:{self.port}{socket_path(path)}",
            origin=Origin(f"http://{HOST}:{self.port}"),
            additional_headers={"Cookie": self.cookie_header},
            proxy=None,
            compression=None,
            ping_interval=None,
            close_timeout=0,
            open_timeout=STALL_SECONDS,
        )
        screen = Screen(socket)
        await screen.read()
        return screen


class Screen:
    """A battle as its frames show it."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.code, self.state, self.round = "", "", 0
        self.obstacles: dict[bytes, bytes] = {}
        self.ended = False
        self.received = 0

    @property
    def moves(self) -> list[bytes]:
        return [move for move, obstacle in self.obstacles.items() if not obstacle]

    async def read(self) -> bytes:
        self.frame = frame = await self.socket.recv(decode=False)
        self.arrived = time.perf_counter()
        self.received += len(frame)
        if found := BATTLE.search(frame):
            self.code, self.ended = found[1].decode(), False
        if found := TURN.search(frame):
            self.state, self.round = found[1].decode(), int(found[2])
        if b'id="moves"' in frame:
            self.obstacles = {b"%d" % WAIT: b""} if b'id="move-wait"' in frame else {}
        self.obstacles.update(NOTE.findall(frame))
        self.ended = self.ended or (self.state == "over" and b"data-result" in frame)
        return frame

    async def pick(self, move: bytes) -> None:
        order = f'{{"battle":"{self.code}","round":"{self.round}","move":"{move.decode()}"}}'
        await self.socket.send(order)

    async def order(self, what: str) -> None:
        """Surrender, or ask for a rematch."""
        await self.socket.send(f'{{"battle":"{self.code}","do":"{what}"}}')

    async def surrender(self) -> None:
        await self.order("surrender")
        async with asyncio.timeout(STALL_SECONDS):
            while not self.ended:
                await self.read()
