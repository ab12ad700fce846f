"""Bringing everyone who watches a battle up to date, the players first."""

import asyncio
from typing import Any, Protocol

from battles import timekeeper
from battles.live.parts import TEMPLATE
from battles.live.screen import NOTHING, Drawn, Screen
from battles.match import Match
from dragons.rules.refusal import Refused
from dragons.web.fragments import macro, refusal_toast
from dragons.web.relay import spawn
from dragons.web.sockets import a_few_at_a_time

SPECTATOR_PAUSE_SECONDS = 0.2


class Viewer(Protocol):
    seat: int | None
    seen: Drawn

    def push(self, html: str) -> None: ...

    def watch(self, live: Any) -> None: ...


class Audience:
    def __init__(self, match: Match) -> None:
        self.screen = Screen(match)
        # Ordered sets. Walk a copy: a push can hang up on a viewer, which removes them.
        self.players: dict[Viewer, None] = {}
        self.spectators: dict[Viewer, None] = {}
        self.storing = False  # A finish or a rematch is being stored, whose frame will follow.
        self.scheduled = self.spectators_behind = self.serving_spectators = False

    def everyone(self) -> list[Viewer]:
        return [*self.players, *self.spectators]

    def add(self, viewer: Viewer, *, in_a_crowd: bool = False) -> None:
        """A spectator who comes in a crowd waits their turn for the screen."""
        (self.spectators if viewer.seat is None else self.players)[viewer] = None
        if in_a_crowd and viewer.seat is None:
            self.show()
        else:
            self.show_now(viewer)

    def remove(self, viewer: Viewer) -> None:
        del (self.spectators if viewer.seat is None else self.players)[viewer]

    def refuse(self, refused: Refused, seats: set[int]) -> None:
        for viewer in list(self.players):
            if viewer.seat in seats:
                self.refuse_one(viewer, refused)

    def refuse_one(self, viewer: Viewer, refused: Refused) -> None:
        """Say why, and redraw a screen that has locked its buttons."""
        viewer.push(refusal_toast(refused))
        viewer.seen = viewer.seen._replace(parts={})
        self.show_now(viewer)

    def tell_time(self, viewers: list[Viewer]) -> None:
        """A page counts down by the server's clock, which may have been set since it loaded."""
        if self.screen.match.deadline():
            stamp = str.__str__(macro(TEMPLATE, "server_time")(timekeeper.now()))
            for viewer in viewers:
                viewer.push(stamp)

    def show_now(self, viewer: Viewer) -> None:
        self._update([viewer])

    def redraw(self) -> None:
        self.screen = Screen(self.screen.match)
        for viewer in self.everyone():
            viewer.seen = NOTHING
        self.show()

    def show(self) -> None:
        """Soon, so that the rows of one commit make one frame."""
        if not self.scheduled:
            self.scheduled = True
            asyncio.get_running_loop().call_soon(self._show)

    def _show(self) -> None:
        self.scheduled = False
        if self.storing:
            return
        self._update(list(self.players))
        self.spectators_behind = bool(self.spectators)
        if self.spectators_behind and not self.serving_spectators:
            self.serving_spectators = True
            spawn(self._serve_spectators())

    async def _serve_spectators(self) -> None:
        try:
            while self.spectators_behind:
                self.spectators_behind = False
                async for some in a_few_at_a_time(self.spectators):
                    self._update([viewer for viewer in some if viewer in self.spectators])
                await asyncio.sleep(SPECTATOR_PAUSE_SECONDS)
        finally:
            self.serving_spectators = False

    def _update(self, viewers: list[Viewer]) -> None:
        by_seat = self.screen.draw({viewer.seat for viewer in viewers})
        last: tuple[Drawn | None, Drawn | None, str] = None, None, ""
        for viewer in viewers:
            drawn = by_seat[viewer.seat]
            if viewer.seen is not last[0] or drawn is not last[1]:
                last = viewer.seen, drawn, self.screen.frame(viewer.seen, drawn)
            viewer.seen = drawn
            viewer.push(last[2])
