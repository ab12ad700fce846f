"""Repeating trials for as long as there is time, and what can be said of the results."""

import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from math import hypot, sqrt
from statistics import fmean, stdev

from dragons.rules.simulate.duels import margin

Sample = dict[str, float]
Trial = Callable[[str], Sample]  # From a seed. It must pickle.

FEWEST, MOST = 4, 5000
Z = 1.96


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


def _repeat(seconds: float, trials: Sequence[Trial]) -> list[list[Sample]]:
    """Trials that are to be compared take turns and get the same dice."""
    deadline = time.monotonic() + seconds
    samples: list[list[Sample]] = [[] for _ in trials]
    for count in range(MOST):
        if count >= FEWEST and time.monotonic() > deadline:
            break
        for trial, results in zip(trials, samples, strict=True):
            results.append(trial(f"lab:{count}"))
    return samples


def measure(
    groups: Sequence[Sequence[Trial]], seconds: float, executor: Executor
) -> list[list[list[Sample]]]:
    """The samples of each trial of each group, in about this many seconds altogether."""
    turns = -(-len(groups) // (os.cpu_count() or 1))
    return list(executor.map(partial(_repeat, seconds / max(1, turns)), groups))
