"""Bringing everyone who watches a battle up to date, the players first."""

import asyncio
from typing import Any, Protocol

from battles.chat import Said
from battles.match import Match
from battles.screen import Picture, Screen
from dragons.fragments import toast
from dragons.relay import spawn
from dragons.rules.refusal import Refused

SPECTATORS_AT_A_TIME = 20
SPECTATOR_PAUSE_SECONDS = 0.2


class Viewer(Protocol):
    seat: int | None
    seen: Picture

    def push(self, html: str) -> None: ...

    def watch(self, table: Any) -> None: ...


class Audience:
    def __init__(self, match: Match) -> None:
        self.screen = Screen(match)
        self.players: list[Viewer] = []
        self.spectators: list[Viewer] = []
        self.chat: tuple[Said, ...] = ()
        self.held = False  # The finish or the rematch is being stored, and its frame will follow.
        self.scheduled = self.spectators_behind = self.serving_spectators = False

    def everyone(self) -> list[Viewer]:
        return self.players + self.spectators

    def add(self, viewer: Viewer) -> None:
        (self.spectators if viewer.seat is None else self.players).append(viewer)
        self._update([viewer])

    def remove(self, viewer: Viewer) -> None:
        """Into a new list: a push can hang up on a viewer in the middle of a walk over the old."""
        if viewer.seat is None:
            self.spectators = [other for other in self.spectators if other is not viewer]
        else:
            self.players = [other for other in self.players if other is not viewer]

    def refuse(self, refused: Refused, seats: set[int]) -> None:
        for viewer in self.players:
            if viewer.seat in seats:
                self.refuse_one(viewer, refused)

    def refuse_one(self, viewer: Viewer, refused: Refused) -> None:
        """Say why, and put right a screen that had counted on a yes."""
        viewer.push(toast(refused.message, refused.link, refused.label))
        viewer.seen = viewer.seen._replace(parts={})
        self._update([viewer])

    def show(self) -> None:
        """Soon, so that the rows of one commit make one frame."""
        if not self.scheduled:
            self.scheduled = True
            asyncio.get_running_loop().call_soon(self._show)

    def _show(self) -> None:
        self.scheduled = False
        if self.held:
            return
        self._update(self.players)
        self.spectators_behind = bool(self.spectators)
        if self.spectators_behind and not self.serving_spectators:
            self.serving_spectators = True
            spawn(self._serve_spectators())

    async def _serve_spectators(self) -> None:
        """A few at a time, so that a crowd never stands between the players and their round."""
        try:
            while self.spectators_behind:
                self.spectators_behind = False
                crowd = self.spectators.copy()
                for start in range(0, len(crowd), SPECTATORS_AT_A_TIME):
                    some = crowd[start : start + SPECTATORS_AT_A_TIME]
                    self._update([viewer for viewer in some if viewer in self.spectators])
                    await asyncio.sleep(0.001)
                await asyncio.sleep(SPECTATOR_PAUSE_SECONDS)
        finally:
            self.serving_spectators = False

    def _update(self, viewers: list[Viewer]) -> None:
        pictures = self.screen.pictures({viewer.seat for viewer in viewers}, self.chat)
        for viewer in viewers:
            picture = pictures[viewer.seat]
            if frame := self.screen.frame(viewer.seen, picture):
                viewer.push(frame)
            viewer.seen = picture
