"""Many seeded trials, spread over an executor. The results do not depend on how."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[int], object]

BATCH = 20


def run(
    trial: Callable[[str], T],
    count: int,
    seed: int | str,
    executor: Executor | None = None,
    progress: Progress | None = None,
    size: int = BATCH,
) -> list[T]:
    """The results of `count` trials in order, each given a seed of its own.

    With an executor, `trial` must pickle: a module's function, or a `partial` of one. `progress`
    is told how many are done after each batch. If it raises, the batches not begun are dropped.
    """
    batches = [range(first, min(count, first + size)) for first in range(0, count, size)]
    results: list[T] = []
    for batch in (executor.map if executor else map)(partial(_batch, trial, seed), batches):
        results += batch
        if progress:
            progress(len(results))
    return results


def _batch(trial: Callable[[str], T], seed: int | str, numbers: range) -> list[T]:
    return [trial(f"{seed}:{number}") for number in numbers]
