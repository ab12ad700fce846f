"""Whether the review's chances are honest: what it called, against what then happened."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from random import Random
from statistics import fmean

from msgspec import Struct

from dragons.rules.ai.review import review
from dragons.rules.simulate import batches
from dragons.rules.simulate.duels import Side, play_duel

Call = tuple[float, float]  # The favourite's chance, and their result.


class Band(Struct, frozen=True):
    """The positions whose favourite was given a chance that rounds to `percent`."""

    percent: int
    positions: int
    called: float
    won: float


class Report(Struct, frozen=True):
    battles: int
    bands: list[Band]
    mean_error: float  # Between called and won, with each band weighed by its positions.


def calls(sides: Sequence[Side], seed: str) -> list[Call]:
    """Every position of a duel between two of these sides, or one and itself."""
    a, b = Random(f"sides:{seed}").choices(sides, k=2)
    played = play_duel(a, b, seed)
    *chances, end = review(played.fights[0], played.history, played.fights[1:]).chances
    return [(chance, end) if chance >= 0.5 else (1 - chance, 1 - end) for chance in chances]


def simulate(
    sides: Sequence[Side],
    battles: int,
    seed: int = 0,
    executor: Executor | None = None,
    progress: batches.Progress | None = None,
) -> Report:
    grouped: dict[int, list[Call]] = {}
    for duel in batches.run(partial(calls, sides), battles, seed, executor, progress):
        for call in duel:
            grouped.setdefault(10 * round(10 * call[0]), []).append(call)
    bands = [
        Band(percent, len(group), fmean(c for c, _ in group), fmean(won for _, won in group))
        for percent, group in sorted(grouped.items())
    ]
    errors = [abs(band.called - band.won) for band in bands]
    return Report(battles, bands, fmean(errors, [band.positions for band in bands]))
