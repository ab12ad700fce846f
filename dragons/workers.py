"""Other processes for heavy thinking, so that it never delays a live battle."""

import gc
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor

import psutil

LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 15)  # A Windows class, or a niceness.


def lower_priority(process: psutil.Process) -> None:
    process.nice(max(process.nice(), LOW_PRIORITY))


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _settle_in(urgent: bool) -> None:
    # A killed server cannot stop its workers, so each watches for that itself.
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Ctrl+C its parent stops it, in order.
    gc.set_threshold(50_000)  # The engine makes many small objects, and no cycles.
    if not urgent:
        lower_priority(psutil.Process())


def pool(workers: int | None = None, *, urgent: bool = False) -> ProcessPoolExecutor:
    """A pool, of one process to a core by default. Its work must not need Django."""
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(workers, context, initializer=_settle_in, initargs=(urgent,))
