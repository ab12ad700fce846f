"""Line charts, laid out for templates/arena/chart.html. Positions are percentages."""

import math
from collections.abc import Sequence
from typing import NamedTuple

LABELS_ACROSS = 8
STEPS_UP = 5


class Line(NamedTuple):
    name: str
    values: Sequence[int]


class Chart(NamedTuple):
    """Lines of equal length. Their first point is number `first` of whatever `across` names."""

    title: str
    across: str
    lines: Sequence[Line]
    levels: range
    unit: str = ""
    first: int = 0
    marked: int | None = None  # The step that leads to this point stands out.

    @property
    def length(self) -> int:
        return len(self.lines[0].values)

    @property
    def labelled(self) -> range:
        return range(0, self.length, math.ceil(self.length / LABELS_ACROSS))

    def x(self, index: int) -> float:
        return round(100 * index / max(1, self.length - 1), 2)

    def y(self, value: int) -> float:
        return round(100 * (self.levels[-1] - value) / (self.levels[-1] - self.levels[0]), 2)

    def points(self, line: Line) -> str:
        return " ".join(f"{self.x(i)},{self.y(value)}" for i, value in enumerate(line.values))


def levels(least: int, most: int) -> range:
    """A few round numbers that span these."""
    rough = max(1, (most - least) / STEPS_UP)
    power = 10 ** math.floor(math.log10(rough))
    step: int = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    bottom = least // step * step
    return range(bottom, max(most, bottom + 1) + step, step)
