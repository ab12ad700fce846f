"""From scores to places."""

from collections.abc import Mapping

Score = tuple[int, ...]  # More is better, and later numbers break ties.


def places(scores: Mapping[int, Score]) -> dict[int, int]:
    """Each player's place, the best first. Equal scores share one, and the next is skipped."""
    first: dict[Score, int] = {}
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    return {player: first.setdefault(scores[player], n) for n, player in enumerate(ranked, 1)}
