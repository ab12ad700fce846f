"""Using the database from the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import close_old_connections

P = ParamSpec("P")
T = TypeVar("T")

_readers = ThreadPoolExecutor(2, "reader")


async def in_db_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For whatever is not on the path of a round, which has a thread of its own."""

    def call() -> T:
        close_old_connections()  # So that one that has broken is replaced.
        return function(*args, **kwargs)

    return await asyncio.get_running_loop().run_in_executor(_readers, call)
