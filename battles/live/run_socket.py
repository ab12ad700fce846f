"""The socket of a run's page, which shows its rooms and counters, and watches its fights."""

from dataclasses import dataclass

from markupsafe import Markup

from battles.live import night_socket, party_panel
from battles.live.battle import LiveBattle, bring_to_life
from battles.live.consumer import BattleSocket
from battles.live.screen import Screen
from battles.match import Match
from dragons.web import attendance
from dragons.web.links import url
from dragons.web.live_pages import Drawing, LivePageSocket
from dragons.web.threads import in_db_thread
from world import parties

PLACEHOLDER = Markup('<div id="battle"></div>')


@dataclass(kw_only=True)
class FightDrawing(Drawing):
    """It has no parts: the battle's own screen keeps it true."""

    match: Match
    player: int

    def inside(self) -> Markup:
        return Screen(self.match).page(self.player)


class RunSocket(LivePageSocket, BattleSocket):
    """On a party's pages it also joins the party's panel and chat, and counts as being there.

    On a racer's it joins the race's board.
    """

    attended = False

    async def opened(self) -> None:
        code = self.query.get("party", "")
        member = code.isalnum() and await in_db_thread(parties.includes, code, self.player)
        if member and self.open:
            self.attended = True
            self.enter(url("challenge", code))
            party_panel.BOARD.add(self)
            self.converse(self.page)
        elif (race := self.query.get("race", "")).isalnum() and self.player and self.open:
            self.enter(f"/nights/{race}/")
            night_socket.STRIPS.add(self)
        await super().opened()

    def converse(self, name: str) -> None:
        """A party's conversation goes on through its fights."""
        super().converse(self.page if self.attended and self.open else name)

    def arrive(self, live: LiveBattle, entries: str) -> None:
        if self.attended:
            attendance.arrive((live.page, self.player))
        super().arrive(live, entries)

    def stop_watching(self) -> None:
        if self.attended and self.live:
            attendance.leave((self.live.page, self.player))
        super().stop_watching()

    def leave(self) -> None:
        super().leave()
        party_panel.BOARD.viewers.pop(self, None)
        night_socket.STRIPS.viewers.pop(self, None)

    def frame(self, drawing: Drawing) -> str:
        if isinstance(drawing, FightDrawing) and drawing.name != self.name:
            return str.__str__(drawing.around(PLACEHOLDER))
        return super().frame(drawing)

    async def show(self, drawing: Drawing, frame: str) -> None:
        if (left := self.live) and drawing.name != self.name:
            if not left.match.record:
                await left.refresh()
            left.audience.show_now(self)  # The last blow comes before what follows it.
            self.stop_watching()
        if isinstance(drawing, FightDrawing) and not self.live:
            live = await bring_to_life(drawing.match)
            await super().show(drawing, frame)
            if self.open:
                self.arrive(live, "" if frame else self.query.get("entries", ""))
        else:
            await super().show(drawing, frame)
