"""How a share of something becomes a whole number."""


def rounded(amount: float) -> int:
    """To the nearest whole number, halves up, and at least 1."""
    return int(amount + 0.5) or 1


def share_of(full: float, percent: int) -> int:
    return rounded(full * percent / 100) if percent else 0
