"""Repeating trials for as long as there is time, and what can be said of the results."""

import _thread
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from math import hypot, sqrt
from statistics import fmean, stdev
from typing import Any, TypeVar

from dragons import workers
from dragons.rules.refusal import Refused
from dragons.rules.simulate.duels import Z, margin

Sample = dict[str, float]
Trial = Callable[[str], Sample]  # From a seed. It must pickle.
T = TypeVar("T")

FEWEST, MOST = 4, 5000  # Samples. The budget can cut the first short.
BUDGET = 10.0  # The seconds at which anything but a thorough trial is cut off.
PATIENCE = 10  # Seconds to wait for another experiment to end.
TOO_SLOW = "These fights take too long to play in the time that the lab has."

_in_use = threading.Lock()


@dataclass(frozen=True)
class Estimate:
    """A mean, and half the width of its 95% interval."""

    value: float
    margin: float

    def differs_from(self, other: "Estimate") -> bool:
        return abs(self.value - other.value) > hypot(self.margin, other.margin)


def share(hits: Sequence[float]) -> Estimate:
    return Estimate(fmean(hits), margin(fmean(hits), len(hits)))


def mean(values: Sequence[float]) -> Estimate:
    # Student's t by its series in Z, because slow trials give few values.
    freedom = len(values) - 1
    t = Z + 2.37 / freedom + 2.82 / freedom**2 + 2.56 / freedom**3
    return Estimate(fmean(values), t * stdev(values) / sqrt(len(values)))


class OutOfTime(Exception):
    pass


def _give_up(*signalled: object) -> None:
    raise OutOfTime


@contextmanager
def _until(deadline: float) -> Iterator[None]:
    """Stop a worker wherever it is, because one fight of a host's making can take minutes."""
    if (left := deadline - time.monotonic()) <= 0:
        raise OutOfTime
    usual = signal.signal(signal.SIGINT, _give_up)
    alarm = threading.Timer(left, _thread.interrupt_main)  # Windows has no SIGALRM.
    try:
        alarm.start()
        yield
    finally:
        try:
            alarm.cancel()
            alarm.join()
        finally:
            signal.signal(signal.SIGINT, usual)


def _in_time(deadline: float, work: Callable[[Any], T], subject: object) -> T:
    with _until(deadline):
        return work(subject)


def _repeat(
    longest: float, deadline: float, enough: float, trials: Sequence[Trial]
) -> list[list[Sample]]:
    """Trials that are to be compared take turns and get the same dice."""
    rounds: list[list[Sample]] = []
    with suppress(OutOfTime), _until(min(deadline, time.monotonic() + longest)):
        while len(rounds) < MOST and (len(rounds) < FEWEST or time.monotonic() < enough):
            rounds.append([trial(f"lab:{len(rounds)}") for trial in trials])
    # One sample has no margin of error.
    return [list(samples) for samples in zip(*rounds, strict=True)] if len(rounds) > 1 else []


class Bench:
    """Worker processes, and a budget of seconds that nothing given to them can overrun."""

    def __init__(self, executor: Executor, budget: float) -> None:
        executor.submit(int).result()  # The clock starts once a worker has.
        self.executor, self.deadline = executor, time.monotonic() + budget

    def each(self, work: Callable[[Any], T], subjects: Sequence[object]) -> list[T]:
        try:
            return list(self.executor.map(partial(_in_time, self.deadline, work), subjects))
        except OutOfTime:
            raise Refused(TOO_SLOW) from None

    def measure(
        self, groups: Sequence[Sequence[Trial]], seconds: float, portion: float = 1
    ) -> list[list[list[Sample]]]:
        """The samples of each trial of each group, or none for a group that is too slow.

        It aims at this many seconds altogether, and takes at most a portion of the time left.
        """
        now, cores = time.monotonic(), os.cpu_count() or 1
        left, turns = (self.deadline - now) * portion, max(1, -(-len(groups) // cores))
        # Each group has a fixed end, so that delays do not add up and crowd out the last.
        turn = min(seconds, 0.9 * left) / turns
        ends = (now + turn * (1 + index // cores) for index in range(len(groups)))
        repeat = partial(_repeat, left / min(turns, 10), now + left)
        return list(self.executor.map(repeat, ends, groups))


@contextmanager
def bench(seconds: float = 0) -> Iterator[Bench]:
    """One experiment at a time, so that the lab never takes every thread that serves pages."""
    if not _in_use.acquire(timeout=PATIENCE):
        raise Refused("The lab is busy with another experiment. Try again in a moment.")
    try:
        with workers.pool() as executor:
            yield Bench(executor, max(seconds, BUDGET))
    finally:
        _in_use.release()
