"""The best way to mix one's choices when both sides pick at once."""

from collections.abc import Sequence
from operator import mul

from msgspec import Struct

TINY = 1e-10

Matrix = Sequence[Sequence[float]]


class Solution(Struct, frozen=True):
    """With these mixes the row player gets at least `value`, and the other gives no more."""

    value: float
    rows: list[float]
    columns: list[float]


def against(payoffs: Matrix, mix: Sequence[float]) -> list[float]:
    """What each row earns against a mix of the columns."""
    return [sum(map(mul, row, mix)) for row in payoffs]


def solve(payoffs: Matrix) -> Solution:
    """Solve a zero-sum game by the simplex method."""
    height, width = len(payoffs), len(payoffs[0])
    low = min(map(min, payoffs))
    span = max(map(max, payoffs)) - low or 1
    # Payoffs are moved to between 1 and 2. The limits differ a little so that no pivot ties.
    table = [
        [*[1 + (payoff - low) / span for payoff in row], 1 + 100 * TINY * index]
        for index, row in enumerate(payoffs)
    ]
    table.append([*[-1.0] * width, 0.0])
    left, top = list(range(height)), list(range(height, height + width))
    while (steepest := min(table[-1][:width])) < -TINY:
        column = table[-1].index(steepest)
        _, row = min((r[-1] / r[column], i) for i, r in enumerate(table) if r[column] > TINY)
        _pivot(table, row, column)
        left[row], top[column] = top[column], left[row]
    total = table[-1][-1]
    mix = [0.0] * (height + width)
    for label, weight in zip(top, table[-1], strict=False):
        if label < height:
            mix[label] = max(0, weight / total)
    for label, line in zip(left, table, strict=False):
        if label >= height:
            mix[label] = max(0, line[-1] / total)
    return Solution(low + (1 / total - 1) * span, mix[:height], mix[height:])


def _pivot(table: list[list[float]], row: int, column: int) -> None:
    pivot = table[row][column]
    scaled = table[row] = [entry / pivot for entry in table[row]]
    scaled[column] = 1 / pivot
    for index, line in enumerate(table):
        if index != row and (factor := line[column]):
            line[column] = 0
            table[index] = [entry - factor * by for entry, by in zip(line, scaled, strict=True)]
