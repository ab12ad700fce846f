"""Using the database from the event loop.

Python's SQLite lets go of the interpreter at every value that it reads, so a thread and the loop
would pass it back and forth hundreds of times. Instead the loop gives way: it rests until the
thread is done, or has to wait for the disk or a lock.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import cache, partial
from threading import Event
from typing import ParamSpec, TypeVar

from django.db import close_old_connections, connection

P = ParamSpec("P")
T = TypeVar("T")

LONGEST_REST_SECONDS = 0.008

PAGE_THREADS = ThreadPoolExecutor(8, "page")
_readers = ThreadPoolExecutor(2, "reader")
_loop_may_go_on = Event()
hand_back = _loop_may_go_on.set


@cache
def _on_sqlite() -> bool:
    return connection.vendor == "sqlite"


def give_way(start: Callable[[], T]) -> T:
    """Start some work in a thread, and rest until it calls `hand_back`."""
    _loop_may_go_on.clear()
    started = start()
    if _on_sqlite():
        _loop_may_go_on.wait(LONGEST_REST_SECONDS)
    return started


async def in_thread(pool: Executor, work: Callable[[], T]) -> T:
    def start() -> Future[T]:
        future = pool.submit(work)
        future.add_done_callback(lambda done: hand_back())
        return future

    # Awaited even if it is done, so that the loop sees to others between two pieces of work.
    return await asyncio.wrap_future(give_way(start))


def _call(work: Callable[[], T]) -> T:
    close_old_connections()  # So that one that has broken is replaced.
    return work()


async def in_db_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For whatever is not on the path of a round, which has a thread of its own."""
    return await in_thread(_readers, partial(_call, partial(function, *args, **kwargs)))


async def in_page_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For a player's action, which may wait its turn to write."""
    return await in_thread(PAGE_THREADS, partial(_call, partial(function, *args, **kwargs)))
