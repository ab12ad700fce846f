"""The socket that every page keeps open: who holds it, and what may be pushed down it."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterable
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlsplit

from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.dispatch import Signal
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

from dragons import RELEASE
from dragons.rules.refusal import Refused
from dragons.web import attendance, limits, notices, privacy
from dragons.web.relay import spawn
from dragons.web.sessions import SessionStore
from dragons.web.threads import in_db_thread

T = TypeVar("T")

CROWD_AT_A_TIME = 20
# Close codes. The page reloads on the first, and stays closed on the second.
RELOAD = 4001
UNWELCOME = 4008
PEER_LEFT = (Disconnected, OSError)  # What Daphne and other ASGI servers raise.

connected = Signal()  # A `player` has opened a page.

BY_PLAYER: defaultdict[int, set["PageSocket"]] = defaultdict(set)
_by_address: Counter[str] = Counter()


def from_our_pages(host: str, origin: str) -> bool:
    """Browsers name the page that opens a socket. Another port is another site."""
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    return bool(origin) and (origin == settings.PUBLIC_URL or urlsplit(origin).netloc == host)


def identify(request: HttpRequest) -> int:
    """The id of the player who holds the request's session, or 0."""
    request.user = user = get_user(request)
    if not user.is_authenticated:
        return 0
    connected.send(PageSocket, player=user)
    return int(user.pk)


class PageSocket(AsyncWebsocketConsumer):
    base_send: Any
    player = frames = 0
    page = ""
    open = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """A plain loop. Channels' own hops to a shared thread for every message."""
        self.scope, self.base_send = scope, send
        self.outbox: list[str] = []
        self.attending: set[str] = set()
        try:
            while True:
                message = await receive()
                if message["type"] == "websocket.receive":
                    await self.receive(message.get("text"))
                elif message["type"] == "websocket.connect":
                    await self.connect()
                else:
                    return
        finally:
            self.leave()

    async def connect(self) -> None:
        sent = {name: value.decode("latin1") for name, value in self.scope["headers"]}
        peer = (self.scope["client"] or ["127.0.0.1"])[0]
        self.address = limits.client_address(peer, sent.get(b"x-forwarded-for", ""))
        self.session_key: str = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        self.query = dict(parse_qsl(self.scope["query_string"].decode("latin1"), True))
        self.request = HttpRequest()  # As much of one as drawing a page needs.
        self.request.META["HTTP_HOST"] = sent.get(b"host", "")
        self.request.session = SessionStore(self.session_key)
        try:
            if not from_our_pages(sent.get(b"host", ""), sent.get(b"origin", "")):
                raise Refused("Another site opened this socket.")
            limits.CONNECTIONS.spend(self.address)
            self.player = await in_db_thread(identify, self.request) if self.session_key else 0
            self.check_room()
        except (Refused, ValueError):
            await self.close()
            return
        await self.accept()
        if self.query.get("release") != RELEASE:  # The page was left open over an upgrade.
            await self.close(RELOAD)
            return
        self.open = True
        _by_address[self.address] += 1
        BY_PLAYER[self.player].add(self)
        self.page = self.scope["path"].removeprefix("/ws")
        await send_away_strangers([self])
        if self.open:
            await self.opened()

    @property
    def tab(self) -> attendance.Tab:
        return self.page, self.player

    def attend(self, page: str) -> None:
        """Count its player as present at a page where others wait for them."""
        if self.open and self.player and page not in self.attending:
            self.attending.add(page)
            attendance.arrive((page, self.player))

    def stop_attending(self, page: str) -> None:
        if page in self.attending:
            self.attending.remove(page)
            attendance.leave((page, self.player))

    def check_room(self) -> None:
        crowded = _by_address[self.address] >= limits.SOCKETS_PER_ADDRESS or (
            self.player and len(BY_PLAYER.get(self.player, ())) >= limits.SOCKETS_PER_PLAYER
        )
        if crowded and settings.RATE_LIMITS:
            raise Refused("Too many sockets are open.")

    async def opened(self) -> None:
        if not self.player:
            self.hang_up(RELOAD)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.open:
            return
        self.frames += 1
        try:
            if not self.frames % limits.FRAMES_AT_A_TIME:
                limits.FRAMES.spend(id(self), limits.FRAMES_AT_A_TIME)
        except Refused:
            text_data = None
        if text_data is None or len(text_data) > limits.FRAME_BYTES:
            self.hang_up(UNWELCOME)
        elif text_data == "ping":
            self.push("pong")
        else:
            await self.heard(text_data)

    async def heard(self, text: str) -> None:
        self.hang_up(UNWELCOME)

    def push(self, html: str) -> None:
        """Send without waiting. What piles up behind a slow reader goes out as one frame."""
        if not (self.open and html):
            return
        self.outbox.append(html)
        if len(self.outbox) == 1:
            self.flushing = asyncio.get_running_loop().create_task(self._flush())
        elif sum(map(len, self.outbox)) > limits.UNSENT_BYTES:
            self.hang_up(UNWELCOME)

    async def _flush(self) -> None:
        while self.open and (count := len(self.outbox)):
            try:
                await self.base_send({"type": "websocket.send", "text": "".join(self.outbox)})
            except PEER_LEFT:
                self.leave()
            del self.outbox[:count]

    def hang_up(self, code: int) -> None:
        if self.open:
            self.leave()
            spawn(self.close(code))

    def leave(self) -> None:
        if not self.open:
            return
        self.open = False
        _by_address[self.address] -= 1
        if not _by_address[self.address]:
            del _by_address[self.address]
        BY_PLAYER[self.player].discard(self)
        if not BY_PLAYER[self.player]:
            del BY_PLAYER[self.player]
        for page in list(self.attending):
            self.stop_attending(page)


async def a_few_at_a_time(crowd: Iterable[T]) -> AsyncIterator[list[T]]:
    """With a pause after each few, so that sending to a crowd never delays a round."""
    everyone = list(crowd)
    for start in range(0, len(everyone), CROWD_AT_A_TIME):
        if start:
            await asyncio.sleep(0.001)
        yield everyone[start : start + CROWD_AT_A_TIME]


async def send_away_strangers(sockets: Iterable[PageSocket]) -> None:
    """Those at a page that a private world does not show them, or no longer does."""
    strangers = [each for each in sockets if not each.player] if privacy.world().private else []
    for page in {each.page for each in strangers}:
        if await in_db_thread(privacy.shuts_out, page):
            for each in strangers:
                if each.page == page:
                    each.hang_up(RELOAD)


@notices.NOTICES.listen
def _deliver(notice: notices.Notice) -> None:
    for socket in tuple(BY_PLAYER.get(notice.player, ())):
        socket.push(notice.html)


@notices.REVOCATIONS.listen
def _revoke(revoked: notices.Revoked) -> None:
    for socket in tuple(BY_PLAYER.get(revoked.player, ())):
        socket.hang_up(RELOAD)
