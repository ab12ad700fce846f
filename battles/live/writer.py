"""One thread that stores everything waiting, for all live battles, in one transaction."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import Error, connection, transaction

from battles import sql
from battles.match import log_of
from battles.records import Row
from dragons.rules.refusal import Refused
from dragons.web.relay import spawn

NOT_STORED = "The server could not store that. Nothing has changed: try again."

logger = logging.getLogger(__name__)
_writer = ThreadPoolExecutor(1, "writer")


class Job(NamedTuple):
    """Rows to append or an action to run. `then` gets the result, or a `Refused`, once stored."""

    battle: int
    work: list[Row] | Callable[[], Any]
    then: Callable[[Any], None]


_waiting: list[Job] = []
_busy = False


def submit(job: Job) -> None:
    global _busy
    _waiting.append(job)
    if not _busy:
        _busy = True
        spawn(_drain())


async def _drain() -> None:
    global _busy
    loop = asyncio.get_running_loop()
    while _waiting:
        # In one order, so that two processes do not wait for each other's locks.
        jobs = sorted(_waiting, key=attrgetter("battle"))
        _waiting.clear()
        results = await loop.run_in_executor(_writer, store, jobs)
        for job, result in zip(jobs, results, strict=True):
            try:
                job.then(result)
            except Exception:
                logger.exception("Battle %s could not go on", job.battle)
    _busy = False


def store(jobs: list[Job], *, alone: bool = False) -> list[Any]:
    """A result for each job. One that fails does not take the others with it."""
    try:
        with transaction.atomic():
            rows = [row for job in jobs if isinstance(job.work, list) for row in job.work]
            appended = sql.append_to_log(rows)  # If not, the log is read back.
            return [
                job.work() if callable(job.work) else job.work if appended else log_of(job.battle)
                for job in jobs
            ]
    except Exception as error:
        if isinstance(error, Error):
            connection.close_if_unusable_or_obsolete()
        if not alone and _can_connect():  # Each is safe to repeat.
            return [store([job], alone=True)[0] for job in jobs]
        if alone and isinstance(error, Refused):
            return [error]
        expected = isinstance(error, Error)
        logger.error("Battle %s: not stored: %s", jobs[0].battle, error, exc_info=not expected)
        return [Refused(NOT_STORED)] * len(jobs)


def _can_connect() -> bool:
    """If not, each job would wait out the time-out in its turn."""
    try:
        connection.ensure_connection()
    except Error:
        return False
    return True
