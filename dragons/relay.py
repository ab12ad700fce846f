"""Telling this process's sockets, and those of every other process, that something happened.

Delivery to other processes is not guaranteed, so a message only hastens what the database
would show anyway.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable, Coroutine
from typing import Any, Generic, TypeVar

import msgspec
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction

T = TypeVar("T")
GROUP = "world"
PROCESS = secrets.token_hex(8)
RETRY_SECONDS = 1

logger = logging.getLogger(__name__)
_topics: dict[str, "Topic[Any]"] = {}
_tasks: set[asyncio.Task[None]] = set()
_outbox: list[tuple[str, Any]] = []
_loop: asyncio.AbstractEventLoop | None = None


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
                _loop.call_soon_threadsafe(self._deliver, message)
                _loop.call_soon_threadsafe(self.forward, message)
            elif settings.REDIS_URL:
                async_to_sync(_publish)([(self.name, message)])

        transaction.on_commit(now)

    def forward(self, message: T) -> None:
        """Tell only the other processes, from the event loop."""
        if settings.REDIS_URL:
            if not _outbox:
                spawn(_publish_outbox())
            _outbox.append((self.name, message))

    def _deliver(self, message: T) -> None:
        for listener in self.listeners:
            listener(message)


def _layer() -> Any:
    return get_channel_layer()


async def _publish_outbox() -> None:
    messages = _outbox.copy()
    _outbox.clear()
    await _publish(messages)


async def _publish(messages: list[tuple[str, Any]]) -> None:
    envelope = {"type": "relay", "from": PROCESS, "messages": msgspec.to_builtins(messages)}
    try:
        await _layer().group_send(GROUP, envelope)
    except Exception as error:
        logger.warning("Redis did not take a message: %s", error)


async def _subscribe() -> None:
    while True:
        try:
            channel = await _layer().new_channel()
            await _layer().group_add(GROUP, channel)
            while True:
                envelope = await _layer().receive(channel)
                for name, raw in envelope["messages"] if envelope["from"] != PROCESS else ():
                    _topics[name]._deliver(msgspec.convert(raw, _topics[name].kind))
        except Exception as error:
            logger.warning("Not hearing from Redis: %s", error)
            await asyncio.sleep(RETRY_SECONDS)


def start() -> None:
    """Call once, on the server's event loop."""
    global _loop
    _loop = asyncio.get_running_loop()
    if settings.REDIS_URL:
        spawn(_subscribe())
