"""Talk. A line belongs to a conversation, which is named by the path of the page where it began.

A page draws `panel()` from `battles/chat.html`, and its `ChatSocket` joins a conversation and
fills the panel. A process reads each conversation once for all of its sockets.
"""

import asyncio
import logging
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar, NamedTuple

import msgspec
from django.db import Error
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from battles.live.writer import NOT_STORED
from battles.models import ChatLine
from battles.models.battle import CHAT_LENGTH
from dragons.heroes import mutes
from dragons.heroes.models import Player
from dragons.heroes.names import JOINERS
from dragons.rules.refusal import Refused
from dragons.web import limits, notices, rows
from dragons.web.fragments import macro, refusal_toast
from dragons.web.relay import Topic, spawn
from dragons.web.sockets import BY_PLAYER, PageSocket, a_few_at_a_time
from dragons.web.threads import in_db_thread

SHOWN = 40
RETRY_SECONDS = 1
UNREADABLE = "The server could not read that message."

logger = logging.getLogger(__name__)


class Chatted(msgspec.Struct):
    """Read this conversation again."""

    conversation: str


CHAT = Topic(Chatted)


class Said(NamedTuple):
    id: int
    player: int
    name: str
    text: str


def say(conversation: str, player_id: int, text: str) -> None:
    text = "".join(c for c in " ".join(text.split()) if c.isprintable() or c in JOINERS)
    if not player_id:
        raise Refused("Only players who have a name can chat.")
    if len(text) > CHAT_LENGTH:
        raise Refused(f"A chat line is at most {CHAT_LENGTH} characters.")
    if text:
        limits.CHAT.spend(player_id)
        ChatLine.objects.create(conversation=conversation, player_id=player_id, text=text)


@rows.prepared
def _latest(conversation: str) -> Any:
    lines = ChatLine.objects.filter(conversation=conversation, player__deleted=False)
    return lines.order_by("-id").values_list("id", "player", "player__name", "text")[:SHOWN]


def recent(conversation: str) -> tuple[Said, ...]:
    return tuple(Said(*line) for line in _latest(conversation))


@lru_cache(maxsize=256)
def _drawn(lines: tuple[Said, ...], muted: frozenset[int]) -> str:
    return str.__str__(macro("battles/chat.html", "lines")(lines, muted, mutes.EVERYONE))


class Conversation:
    """This process's copy, which lasts while it has listeners."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.listeners: set[ChatSocket] = set()
        self.lines: tuple[Said, ...] | None = None
        self.stale = self.reading = False
        self.reread()

    def reread(self) -> None:
        self.stale = True
        if not self.reading:
            self.reading = True
            spawn(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            while self.stale:
                self.stale = False
                self.lines = await in_db_thread(recent, self.name)
                async for some in a_few_at_a_time(self.listeners):
                    for socket in some:
                        socket.show_chat()
        except Error as error:
            logger.error("The database failed a chat: %s", error)
            if self.listeners:
                asyncio.get_running_loop().call_later(RETRY_SECONDS, self.reread)
        finally:
            self.reading = False


CONVERSATIONS: dict[str, Conversation] = {}


class ChatOrder(msgspec.Struct, gc=False, kw_only=True):
    """A form of the chat panel."""

    do: str = ""
    text: str = ""
    speaker: Annotated[int, msgspec.Meta(ge=0, lt=2**63 - 1)] = mutes.EVERYONE


class ChatSocket(PageSocket):
    """A socket with orders of its own extends `orders` and `obey`."""

    orders: ClassVar[msgspec.json.Decoder[Any]] = msgspec.json.Decoder(ChatOrder, strict=False)
    conversation: Conversation | None = None

    @cached_property
    def muted(self) -> frozenset[int]:
        player = getattr(self.request, "user", None)
        return frozenset(player.mutes if isinstance(player, Player) else ())

    def converse(self, name: str) -> None:
        """Take part in this conversation and no other, or with "" in none."""
        if left := self.conversation:
            if left.name == name:
                return
            self.conversation = None
            left.listeners.remove(self)
            if not left.listeners:
                del CONVERSATIONS[left.name]
        if name and self.open:
            self.conversation = CONVERSATIONS[name] = CONVERSATIONS.get(name) or Conversation(name)
            self.conversation.listeners.add(self)
            self.show_chat()

    def show_chat(self) -> None:
        if self.conversation and self.conversation.lines is not None:
            self.push(_drawn(self.conversation.lines, self.muted))

    def leave(self) -> None:
        super().leave()
        self.converse("")

    async def heard(self, text: str) -> None:
        try:
            await self.obey(self.orders.decode(text))
        except (msgspec.DecodeError, RecursionError):
            self.refuse(Refused(UNREADABLE))
        except Refused as refused:
            self.refuse(refused)
        except Error:
            self.refuse(Refused(NOT_STORED))

    def refuse(self, refused: Refused) -> None:
        self.push(refusal_toast(refused))

    async def obey(self, order: Any) -> None:
        if order.do not in ("say", "mute", "unmute"):
            raise Refused(UNREADABLE)
        if not self.conversation:
            raise Refused("There is no chat here.")
        if order.do == "say":
            await in_db_thread(say, self.conversation.name, self.player, order.text)
        elif self.player:
            await in_db_thread(mutes.set_mute, self.player, order.speaker, order.do == "mute")
        else:  # A stranger's mutes last only as long as their page.
            self.muted = mutes.changed(self.muted, order.speaker, order.do == "mute")
            self.show_chat()


@receiver([post_save, post_delete], sender=ChatLine)
def _line_changed(instance: ChatLine, **signal: Any) -> None:
    CHAT.tell(Chatted(instance.conversation))


@CHAT.listen
def _chatted(message: Chatted) -> None:
    if conversation := CONVERSATIONS.get(message.conversation):
        conversation.reread()


@notices.REVOCATIONS.listen
def _speaker_changed(message: notices.Revoked) -> None:
    for conversation in CONVERSATIONS.values():
        if any(line.player == message.player for line in conversation.lines or ()):
            conversation.reread()


@mutes.CHANGES.listen
def _mutes_changed(message: mutes.Muted) -> None:
    for socket in tuple(BY_PLAYER.get(message.player, ())):
        if isinstance(socket, ChatSocket):
            socket.muted = message.speakers
            socket.show_chat()
