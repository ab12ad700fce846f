"""Using the database from the event loop."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async

P = ParamSpec("P")
T = TypeVar("T")

_readers = ThreadPoolExecutor(2, "reader")


async def in_db_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For whatever is not on the path of a round, which has a thread of its own."""
    call = database_sync_to_async(function, thread_sensitive=False, executor=_readers)
    return await call(*args, **kwargs)
