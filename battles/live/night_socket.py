"""The socket of a game night's page, which is a board, a chat, and a screen for one battle.

The page says which battle: its player's own, one that they have chosen, or the closest.
"""

from django.conf import settings

from battles import timekeeper
from battles.live.battle import LiveBattle, live_battle
from battles.live.battle_socket import BattleSocket, Order
from battles.models import Battle, Entrant
from battles.nights import director, pages
from battles.nights.state import State
from dragons.web import limits
from dragons.web.boards import Board
from dragons.web.threads import in_db_thread

DULL_SECONDS = 30
EMPTY = '<div id="spot"></div>'
READY = '<div id="spot"><div id="battle"></div></div>'
STRIPS = Board(pages.draw_strips, rest=1)  # For the sockets of racers' own dungeons.


def _battles_at(page: str) -> list[str]:
    night = pages.night_at(page)
    return director.kind_of(night).battles(State(night)) if night else []


def _is_removed(code: str, player_id: int) -> bool:
    return Entrant.objects.filter(night__code=code, player=player_id, status="removed").exists()


def _dullness(live: LiveBattle) -> float:
    """Least for a battle that is level, near its end, and moving."""
    shares = [state.health / state.stats.health for state in live.match.fight.states]
    idle = timekeeper.now() - live.match.last_pick
    return max(shares) - min(shares) + max(shares) / 2 + idle / DULL_SECONDS


class NightSocket(BattleSocket):
    board = Board(pages.draw, rest=0.3)

    async def opened(self) -> None:
        self.attend(self.page)
        self.board.add(self)
        code = self.scope["url_route"]["kwargs"]["code"]
        if not await in_db_thread(_is_removed, code, self.player):
            self.converse(self.page)

    async def obey(self, order: Order) -> None:
        if order.do != "watch":
            await super().obey(order)
            return
        limits.WATCHES.spend(id(self))
        live = await self._asked_for(order.battle) or await self._closest()
        if live and settings.REDIS_URL:
            await live.refresh()
        if live and live is self.live:
            return
        self.stop_watching()
        self.push(READY if live else EMPTY)
        if live and self.open:
            self.arrive(live, "")

    async def _asked_for(self, code: str) -> LiveBattle | None:
        try:
            live = await live_battle(code) if code.isalnum() else None
        except Battle.DoesNotExist:
            return None
        return live if live and live.match.setup.night == self.page else None

    async def _closest(self) -> LiveBattle | None:
        battles = [await live_battle(code) for code in await in_db_thread(_battles_at, self.page)]
        return min((live for live in battles if not live.match.over), key=_dullness, default=None)

    def seat_in(self, live: LiveBattle) -> int | None:
        """A race's fights are played on their runs' pages, and only watched here."""
        return super().seat_in(live) if live.match.setup.night else None


class TelevisionSocket(NightSocket):
    async def connect(self) -> None:
        """It is a stranger, whoever is signed in to its browser, and so is sent no one's picks."""
        self.scope["cookies"] = {}
        await super().connect()

    async def opened(self) -> None:
        self.board.add(self)
