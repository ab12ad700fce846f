"""Pages that many keep open and that change by themselves, such as the lobby.

Each process reads and draws such a page once for all of its viewers, and sends each the parts
that differ from those they have.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress

from django.db import Error
from msgspec import Struct

from dragons.web.attendance import Tab
from dragons.web.relay import Topic, spawn
from dragons.web.sockets import PageSocket, a_few_at_a_time, send_away_strangers
from dragons.web.threads import in_db_thread

Parts = Mapping[str, str]  # HTML that is swapped in by its id.

# What no one announces, such as an expiry, and news that the relay lost, shows within this time.
REREAD_SECONDS = 2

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
        draw: Callable[[Collection[Tab]], Mapping[Tab, Parts]],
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
        """It is sent every part, since its page may be of any age, and stays until it closes."""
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
            self.viewers = {socket: seen for socket, seen in self.viewers.items() if socket.open}
            due = [socket for socket in self.viewers if socket.page in self.outdated]
            if len(due) == len(self.viewers) or time.monotonic() >= reread:
                due, reread = list(self.viewers), time.monotonic() + self.reread
            self.outdated.clear()
            self.news.clear()
            try:
                if due:
                    await self._show(due)
            except Exception as error:
                logger.error(
                    "A page was not drawn: %s", error, exc_info=not isinstance(error, Error)
                )
            await asyncio.sleep(self.rest)
        self.running = False

    async def _show(self, sockets: list[PageSocket]) -> None:
        drawn = await in_db_thread(self.draw, {socket.tab for socket in sockets})
        await send_away_strangers(sockets)  # The link that they came by may have closed.
        behind = (socket for socket in sockets if self.viewers[socket] != drawn[socket.tab])
        async for some in a_few_at_a_time(behind):
            for socket in some:
                seen, parts = self.viewers[socket], drawn[socket.tab]
                self.viewers[socket] = parts
                socket.push("".join(html for key, html in parts.items() if seen.get(key) != html))
