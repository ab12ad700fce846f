"""Using the database from the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import close_old_connections

P = ParamSpec("P")
T = TypeVar("T")

PAGE_THREADS = ThreadPoolExecutor(8, "page")
_readers = ThreadPoolExecutor(2, "reader")


def _call(work: Callable[[], T]) -> T:
    close_old_connections()  # So that one that has broken is replaced.
    return work()


async def in_db_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For whatever is not on the path of a round, which has a thread of its own."""
    work = partial(function, *args, **kwargs)
    return await asyncio.get_running_loop().run_in_executor(_readers, _call, work)


async def in_page_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For a player's action, which may wait its turn to write."""
    work = partial(function, *args, **kwargs)
    return await asyncio.get_running_loop().run_in_executor(PAGE_THREADS, _call, work)
