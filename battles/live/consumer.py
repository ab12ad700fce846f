"""The socket of the battle screen."""

from typing import Literal
from urllib.parse import parse_qs

import msgspec
from django.conf import settings
from django.db import Error

from battles import chat
from battles.live.sockets import SIGNED_OUT, UNWELCOME, AttendedSocket
from battles.live.table import Table, table_for
from battles.live.writer import NOT_STORED, aside
from battles.models import Battle
from battles.screen import NOTHING, Picture
from dragons import limits
from dragons.rules.fight import NOBODY
from dragons.rules.refusal import Refused


class Order(msgspec.Struct, gc=False):
    """A form of the battle screen. It names its battle, and a move names its round."""

    battle: str
    do: Literal["move", "surrender", "rematch", "say"] = "move"
    round: int = 0
    move: int = NOBODY
    foe: int = NOBODY
    ally: int = NOBODY
    text: str = ""


ORDERS = msgspec.json.Decoder(Order, strict=False)


class BattleSocket(AttendedSocket):
    table: Table | None = None
    seat: int | None = None

    async def opened(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        # The page says how much of the log it has, and whose screen it is.
        query = {k: v[0] for k, v in parse_qs(self.scope["query_string"].decode("latin1")).items()}
        try:
            table = await table_for(code)
            if settings.REDIS_URL:
                await table.refresh()
        except Battle.DoesNotExist:
            self.hang_up(UNWELCOME)
            return
        if "seated" in query and table.match.seat_of(self.player) is None:
            self.hang_up(SIGNED_OUT)
        elif self.open:
            entries = query.get("entries", "")
            known = entries.isdecimal() and len(entries) <= 3
            self.seen = Picture(code, None, int(entries), {}) if known else NOTHING
            self.watch(table)
            table.notice_absences()
            table.connection_changed(self.seat, present=True)

    def watch(self, table: Table) -> None:
        if left := self.table:
            left.audience.remove(self)
            self.exit()
            self.enter(table.page)
        self.table, self.seat = table, table.match.seat_of(self.player)
        table.audience.add(self, in_a_crowd=left is not None)

    def leave(self) -> None:
        super().leave()
        if table := self.table:
            self.table = None
            table.audience.remove(self)
            table.connection_changed(self.seat, present=False)

    async def heard(self, text: str) -> None:
        try:
            if self.table:
                await self.obey(self.table, ORDERS.decode(text))
        except (msgspec.DecodeError, RecursionError):
            self.refuse(Refused("The server could not read that message."))
        except Refused as refused:
            self.refuse(refused)
        except Error:
            self.refuse(Refused(NOT_STORED))

    def refuse(self, refused: Refused) -> None:
        if self.table:
            self.table.audience.refuse_one(self, refused)

    async def obey(self, table: Table, order: Order) -> None:
        if order.battle != table.code:
            raise Refused("That battle is over.")
        if order.do == "say":
            await aside(chat.say, table.match.battle, self.player, order.text)
        elif self.seat is None:
            raise Refused("You are only watching this battle.")
        elif order.do == "move":
            await table.pick(self.seat, order.round, order.move, order.foe, order.ally)
        elif order.do == "surrender":
            table.surrender(self.seat)
        else:
            limits.REMATCHES.spend(self.player)
            table.ask_again(self.seat)
