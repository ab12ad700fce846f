"""Telling this process's sockets, and those of every other process, that something happened.

Delivery to other processes is not guaranteed, so a message only hastens what the database
would show anyway.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable, Coroutine
from functools import cache
from typing import Any, Generic, TypeVar

import msgspec
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction
from django.utils.crypto import salted_hmac

T = TypeVar("T")
PROCESS = secrets.token_hex(8)
RETRY_SECONDS = 1
_MESSAGES = msgspec.json.Decoder(list[tuple[str, msgspec.Raw]])

logger = logging.getLogger(__name__)
_topics: dict[str, "Topic[Any]"] = {}
_tasks: set[asyncio.Task[None]] = set()
_outbox: list[tuple[str, Any]] = []
_loop: asyncio.AbstractEventLoop | None = None
failing = False  # Redis did not take the last message.


def spawn(work: Coroutine[Any, Any, None]) -> None:
    """Run a coroutine on its own. The event loop alone would not keep it alive."""
    task = asyncio.get_running_loop().create_task(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


class Topic(Generic[T]):
    """One type of message, and the functions that hear it on the event loop."""

    def __init__(self, kind: type[T]) -> None:
        self.kind, self.name = kind, kind.__name__
        self.listeners: list[Callable[[T], None]] = []
        _topics[self.name] = self

    def listen(self, listener: Callable[[T], None]) -> Callable[[T], None]:
        self.listeners.append(listener)
        return listener

    def tell(self, message: T) -> None:
        """Tell every process, from any thread, once the current transaction has committed."""

        def now() -> None:
            if _loop:
                _loop.call_soon_threadsafe(self._spread, message)
            elif settings.REDIS_URL:
                async_to_sync(_publish)([(self.name, message)])

        transaction.on_commit(now)

    def forward(self, message: T) -> None:
        """Tell only the other processes, from the event loop."""
        if settings.REDIS_URL:
            if not _outbox:
                spawn(_publish_outbox())
            _outbox.append((self.name, message))

    def _spread(self, message: T) -> None:
        self.forward(message)
        self._deliver(message)

    def _deliver(self, message: T) -> None:
        for listener in self.listeners:
            listener(message)


def _layer() -> Any:
    return get_channel_layer()


@cache
def _group() -> str:
    """This world's own. Redis publishes across its numbered databases, and worlds may share one."""
    return salted_hmac("relay", str(settings.DATABASES["default"]["NAME"])).hexdigest()


async def _publish_outbox() -> None:
    """What gathers during one send goes in the next, however slow Redis is."""
    while count := len(_outbox):
        await _publish(_outbox[:count])
        del _outbox[:count]


async def _publish(messages: list[tuple[str, Any]]) -> None:
    global failing
    try:
        envelope = {"type": "relay", "from": PROCESS, "messages": msgspec.json.encode(messages)}
        await _layer().group_send(_group(), envelope)
        failing = False
    except Exception as error:
        failing = True
        logger.warning("Redis did not take a message: %s", error)


async def _subscribe() -> None:
    """Once it has subscribed, the layer subscribes again by itself whenever Redis comes back."""
    while True:
        try:
            await _layer().group_add(_group(), channel := await _layer().new_channel())
            break
        except Exception as error:
            logger.warning("Cannot reach Redis, so other processes' news will be slow: %s", error)
            await asyncio.sleep(RETRY_SECONDS)
    while True:
        envelope = await _layer().receive(channel)
        if envelope["from"] != PROCESS:
            for name, raw in _MESSAGES.decode(envelope["messages"]):
                asyncio.get_running_loop().call_soon(_hear, name, raw)


def _hear(name: str, raw: msgspec.Raw) -> None:
    _topics[name]._deliver(msgspec.json.decode(raw, type=_topics[name].kind))


def start() -> None:
    """Call once, on the server's event loop."""
    global _loop
    _loop = asyncio.get_running_loop()
    if settings.REDIS_URL:
        spawn(_subscribe())
