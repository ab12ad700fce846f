"""Other processes for heavy thinking, so that it never delays a live battle."""

import multiprocessing
import os
import sys
import threading
from concurrent.futures import ProcessPoolExecutor

import psutil

LOW_PRIORITY = psutil.BELOW_NORMAL_PRIORITY_CLASS if sys.platform == "win32" else 15


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _settle_in(urgent: bool) -> None:
    # A killed server cannot stop its workers, so each watches for that itself.
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    if not urgent:
        process = psutil.Process()
        process.nice(max(process.nice(), LOW_PRIORITY))


def pool(workers: int | None = None, *, urgent: bool = False) -> ProcessPoolExecutor:
    """A pool, of one process to a core by default. Its work must not need Django."""
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(workers, context, initializer=_settle_in, initargs=(urgent,))
