"""The socket of the battle screen."""

import msgspec
from django.conf import settings

from battles.live.battle import LiveBattle, live_battle
from battles.live.chat import ChatOrder, ChatSocket
from battles.live.screen import NOTHING, Picture
from battles.models import Battle
from dragons.rules.combat.fight import NOBODY
from dragons.rules.refusal import Refused
from dragons.web import limits
from dragons.web.sockets import RELOAD, UNWELCOME, AttendedSocket


class Order(ChatOrder, gc=False):
    """A form of the battle screen. It names its battle, and a move names its round."""

    battle: str = ""
    do: str = "move"
    round: int = 0
    move: int = NOBODY
    foe: int = NOBODY
    ally: int = NOBODY


class BattleSocket(ChatSocket, AttendedSocket):
    orders = msgspec.json.Decoder(Order, strict=False)
    live: LiveBattle | None = None
    seat: int | None = None

    async def opened(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        try:
            live = await live_battle(code)
            if settings.REDIS_URL:
                await live.refresh()
        except Battle.DoesNotExist:
            self.hang_up(UNWELCOME)
            return
        if "seated" in self.query and live.match.seat_of(self.player) is None:
            self.hang_up(RELOAD)
        elif self.open:
            self.arrive(live, self.query.get("entries", ""))

    def arrive(self, live: LiveBattle, entries: str) -> None:
        """`entries` is how much of the log the page says that it has."""
        known = entries.isdecimal() and len(entries) <= 3
        self.seen = Picture(live.code, None, int(entries), {}) if known else NOTHING
        self.watch(live)
        live.audience.tell_time([self])
        live.notice_absences()
        live.connection_changed(self.seat, present=True)

    def watch(self, live: LiveBattle) -> None:
        if left := self.live:
            left.audience.remove(self)
            self.exit()
            self.enter(live.page)
        self.live, self.seat = live, live.match.seat_of(self.player)
        live.audience.add(self, in_a_crowd=left is not None)
        if self.seat is not None:
            live.mind.think()
        self.converse(live.match.conversation)

    def leave(self) -> None:
        super().leave()
        self.stop_watching()

    def stop_watching(self) -> None:
        if live := self.live:
            self.live = None
            live.audience.remove(self)
            live.connection_changed(self.seat, present=False)

    def refuse(self, refused: Refused) -> None:
        if self.live:
            self.live.audience.refuse_one(self, refused)
        else:
            super().refuse(refused)

    async def obey(self, order: Order) -> None:
        if order.do not in ("move", "surrender", "rematch"):
            await super().obey(order)
        elif not (live := self.live):
            return  # A run's page has gone on to its next room.
        elif order.battle != live.code:
            raise Refused("That battle is over.")
        elif self.seat is None:
            raise Refused("You are only watching this battle.")
        elif order.do == "move":
            await live.pick(self.seat, order.round, order.move, order.foe, order.ally)
        elif order.do == "surrender":
            live.surrender(self.seat)
        else:
            limits.REMATCHES.spend(self.player)
            live.ask_again(self.seat)
