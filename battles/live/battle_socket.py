"""Sockets that watch a battle, and carry its players' moves."""

import msgspec
from django.conf import settings

from battles.live.battle import LiveBattle, live_battle
from battles.live.chat import ChatOrder, ChatSocket
from battles.live.screen import NOTHING, Drawn
from battles.models import Battle
from dragons.rules.combat.fight import NOBODY
from dragons.rules.refusal import Refused
from dragons.web import limits
from dragons.web.sockets import RELOAD, UNWELCOME


class Order(ChatOrder, gc=False):
    """A form of the battle screen. It names its battle, and a move names its round."""

    battle: str = ""
    do: str = "move"
    round: int = 0
    move: int = NOBODY
    foe: int = NOBODY
    ally: int = NOBODY


class BattleSocket(ChatSocket):
    """For any page with a battle screen. It watches one battle at a time."""

    orders = msgspec.json.Decoder(Order, strict=False)
    live: LiveBattle | None = None
    seat: int | None = None

    def arrive(self, live: LiveBattle, entries: str) -> None:
        """`entries` is how much of the log the page says that it has."""
        known = entries.isdecimal() and len(entries) <= 3
        self.seen = Drawn(live.code, None, int(entries), {}) if known else NOTHING
        self.watch(live)
        live.audience.tell_time([self])
        live.notice_absences()
        live.connection_changed(self.seat, present=True)

    def seat_in(self, live: LiveBattle) -> int | None:
        return live.match.seat_of(self.player)

    def watch(self, live: LiveBattle) -> None:
        in_a_crowd = self.live is not None  # The whole audience is moving on to the next battle.
        self.stop_watching()
        self.live, self.seat = live, self.seat_in(live)
        if self.seat is not None and len(live.match.humans) > 1:
            self.attend(live.page)
        live.audience.add(self, in_a_crowd=in_a_crowd)
        if self.seat is not None:
            live.mind.think()

    def leave(self) -> None:
        super().leave()
        self.stop_watching()

    def stop_watching(self) -> None:
        if live := self.live:
            self.live = None
            self.stop_attending(live.page)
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


class BattlePageSocket(BattleSocket):
    """For a battle's own page, whose chat is the battle's."""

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

    def watch(self, live: LiveBattle) -> None:
        super().watch(live)
        self.converse(live.match.conversation)
