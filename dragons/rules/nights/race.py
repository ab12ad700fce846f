"""How a race is scored."""

from dragons.rules.nights.places import Score


def score(depth: int, kills: int, won_at: float | None) -> Score:
    """Whoever has beaten the dungeon leads, the first to do so first. Then the deepest."""
    return (0, depth, kills) if won_at is None else (1, -round(1000 * won_at))
