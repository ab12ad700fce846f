"""One thread that stores everything waiting, for all live battles, in one transaction."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from operator import attrgetter
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

from django.db import Error, connection, transaction

from battles import sql
from battles.match import log_of
from battles.records import Row
from dragons.rules.refusal import Refused
from dragons.web.rows import ROWS_PER_INSERT
from dragons.web.threads import give_way

PATIENCE_SECONDS = 0.025
NOT_STORED = "The server could not store that. Nothing has changed: try again."

logger = logging.getLogger(__name__)


class Job(NamedTuple):
    """Rows to append or an action to run. `then` gets the result, or a `Refused`, once stored."""

    battle: int
    work: list[Row] | Callable[[], Any]
    then: Callable[[Any], None]


class Writer:
    """While the thread stores one batch, the next gathers. It is used from the event loop."""

    def __init__(self) -> None:
        self.waiting: list[Job] = []
        self.urgent = self.busy = False
        self.timer: asyncio.TimerHandle | None = None
        self.batches: SimpleQueue[tuple[asyncio.AbstractEventLoop, list[Job]]] = SimpleQueue()
        self.thread = Thread(target=self._work, name="writer", daemon=True)

    def submit(self, job: Job, *, urgent: bool = True) -> None:
        """A job that holds no one up waits a moment, to share a commit with one that does."""
        self.waiting.append(job)
        if urgent:
            self._hurry()
        elif not (self.urgent or self.timer):
            self.timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._hurry)

    def _hurry(self) -> None:
        self.urgent = True
        if not self.busy:
            self.busy = True
            asyncio.get_running_loop().call_soon(self._hand_over)

    def _hand_over(self) -> None:
        if self.timer:
            self.timer.cancel()
        if not self.thread.ident:
            self.thread.start()
        # In one order, so that two processes do not wait for each other's locks.
        jobs = sorted(self.waiting, key=attrgetter("battle"))
        self.waiting, self.urgent, self.timer = [], False, None
        hand_over = partial(self.batches.put, (asyncio.get_running_loop(), jobs))
        if any(callable(job.work) for job in jobs):
            give_way(hand_over)
        else:  # Rows alone are one statement, which is nearly all a wait for the disk.
            hand_over()

    def _work(self) -> None:
        while True:
            loop, jobs = self.batches.get()
            loop.call_soon_threadsafe(self._stored, jobs, store(jobs))
            del jobs  # Or the last battle would stay in memory.

    def _stored(self, jobs: list[Job], results: list[Any]) -> None:
        for job, result in zip(jobs, results, strict=True):
            try:
                job.then(result)
            except Exception:
                logger.exception("Battle %s could not go on", job.battle)
        self.busy = False
        if self.urgent:
            self._hurry()


submit = Writer().submit


def store(jobs: list[Job], *, alone: bool = False) -> list[Any]:
    """A result for each job. One that fails does not take the others with it."""
    rows = [row for job in jobs if isinstance(job.work, list) for row in job.work]
    one_statement = len(rows) <= ROWS_PER_INSERT and not any(callable(job.work) for job in jobs)
    try:
        with nullcontext() if one_statement else transaction.atomic():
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
