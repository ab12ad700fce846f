"""Pages that many keep open and that change by themselves, such as the lobby.

Each process reads and draws such a page once for all of its viewers, and sends each the parts
that differ from those they have.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import ClassVar

from django.db import Error
from msgspec import Struct

from dragons.web.attendance import Place
from dragons.web.relay import Topic, spawn
from dragons.web.sockets import PageSocket, send_away_strangers
from dragons.web.threads import in_db_thread

Parts = Mapping[str, str]  # HTML that is swapped in by its id.

# What no one announces, such as an expiry, and news that the relay lost, shows within this time.
REREAD_SECONDS = 2
VIEWERS_AT_A_TIME = 20

logger = logging.getLogger(__name__)


class Outdated(Struct):
    page: str


OUTDATED = Topic(Outdated)


def announce(page: str) -> None:
    """What this page shows has changed."""
    OUTDATED.tell(Outdated(page))


class Board:
    """One kind of page. `draw` runs in a thread, and gives the parts that each viewer may see."""

    def __init__(
        self,
        draw: Callable[[Collection[Place]], Mapping[Place, Parts]],
        *,
        rest: float,
        reread: float = REREAD_SECONDS,
    ) -> None:
        self.draw, self.rest = draw, rest  # The changes during a rest make one frame.
        self.reread = reread
        self.viewers: dict[PageSocket, Parts] = {}
        self.outdated: set[str] = set()
        self.news = asyncio.Event()
        self.running = False
        OUTDATED.listen(lambda message: self.outdate(message.page))

    def add(self, socket: PageSocket) -> None:
        """It is sent every part, since its page may be of any age."""
        self.viewers[socket] = {}
        self.outdate(socket.page)
        if not self.running:
            self.running = True
            spawn(self._run())

    def outdate(self, page: str) -> None:
        if any(socket.page == page for socket in self.viewers):
            self.outdated.add(page)
            self.news.set()

    async def _run(self) -> None:
        reread = time.monotonic() + self.reread
        while self.viewers:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.news.wait(), reread - time.monotonic())
            due = [socket for socket in self.viewers if socket.page in self.outdated]
            if len(due) == len(self.viewers) or time.monotonic() >= reread:
                due, reread = list(self.viewers), time.monotonic() + self.reread
            self.outdated.clear()
            self.news.clear()
            try:
                await self._show(due)
            except Exception as error:
                logger.error(
                    "A page was not drawn: %s", error, exc_info=not isinstance(error, Error)
                )
            await asyncio.sleep(self.rest)
        self.running = False

    async def _show(self, sockets: list[PageSocket]) -> None:
        """A few at a time, so that a crowd never delays a round."""
        drawn = await in_db_thread(self.draw, {(s.page, s.player) for s in sockets})
        await send_away_strangers(sockets)  # The link that they came by may have closed.
        sent = 0
        for socket in sockets:
            parts, seen = drawn[socket.page, socket.player], self.viewers.get(socket)
            if seen is not None and seen != parts:
                self.viewers[socket] = parts
                socket.push("".join(html for key, html in parts.items() if seen.get(key) != html))
                if (sent := sent + 1) % VIEWERS_AT_A_TIME == 0:
                    await asyncio.sleep(0.001)


class BoardSocket(PageSocket):
    board: ClassVar[Board]

    async def opened(self) -> None:
        await super().opened()
        if self.open:
            self.board.add(self)

    def leave(self) -> None:
        super().leave()
        self.board.viewers.pop(self, None)
