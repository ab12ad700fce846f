"""The socket of a run's page, which shows its rooms and counters, and watches its fights."""

from dataclasses import dataclass

from markupsafe import Markup

from battles.live import night_socket, party_panel
from battles.live.battle import bring_to_life
from battles.live.battle_socket import BattleSocket
from battles.live.screen import Screen
from battles.match import Match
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

    async def opened(self) -> None:
        party, race = self.query.get("party", ""), self.query.get("race", "")
        if party.isalnum() and await in_db_thread(parties.includes, party, self.player):
            self.page = url("challenge", party)
            self.attend(self.page)
            self.converse(self.page)
            party_panel.BOARD.add(self)
        elif race.isascii() and race.isalnum():
            self.page = url("night", race)
            night_socket.STRIPS.add(self)
        await super().opened()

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
