"""A knockout's bracket, which follows from its draw and from who has won which tie."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from dragons.rules.nights.places import Score


class Tie(NamedTuple):
    """The final's `number` is 1, and the winners of 2n and 2n + 1 meet in n."""

    number: int
    one: int
    two: int
    winner: int
    bye: bool = False

    @property
    def due(self) -> bool:
        return bool(self.one and self.two and not self.winner)


def _lines(draw: Sequence[int]) -> list[int]:
    """The first round from top to bottom. The first drawn get the byes, which lie far apart."""
    order = [0, 1]
    while len(order) < len(draw):
        order = [each for drawn in order for each in (drawn, 2 * len(order) - 1 - drawn)]
    return [draw[drawn] if drawn < len(draw) else 0 for drawn in order]


def bracket(draw: Sequence[int], winners: Mapping[int, int]) -> list[list[Tie]]:
    """The ties of each round, down to the final. `winners` is by the tie's number."""
    rounds: list[list[Tie]] = []
    lines = _lines(draw)
    while len(lines) > 1:
        ties = []
        pairs = zip(lines[::2], lines[1::2], strict=True)
        for number, (one, two) in enumerate(pairs, len(lines) // 2):
            bye = not (rounds or two)
            ties.append(Tie(number, one, two, one if bye else winners.get(number, 0), bye))
        rounds.append(ties)
        lines = [tie.winner for tie in ties]
    return rounds


def scores(rounds: Sequence[Sequence[Tie]], gone: Collection[int] = ()) -> dict[int, Score]:
    """Whether each player is still in, and then the round that they have reached."""
    return {
        player: (tie.winner == player if tie.winner else player not in gone, reached)
        for reached, ties in enumerate(rounds)
        for tie in ties
        for player in (tie.one, tie.two)
        if player
    }
