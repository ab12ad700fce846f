"""A timed arena: what a result pays, and who meets whom next."""

from collections.abc import Mapping
from itertools import combinations, permutations
from typing import NamedTuple

from dragons.rules.nights.places import Score

DRAW = 1
WINS = (2, 3, 4)  # The first in a row, the second, and each one after.

Pair = tuple[int, int]


class Tally(NamedTuple):
    points: int = 0
    wins: int = 0
    played: int = 0
    streak: int = 0
    last_foe: int = 0
    last_result: int = 0  # When it came, by any count that rises.

    @property
    def score(self) -> Score:
        return self.points, self.wins

    @property
    def next_win(self) -> int:
        return WINS[min(self.streak, len(WINS) - 1)]


def after(tally: Tally, foe: int, winner: int, when: int) -> Tally:
    """With one more battle, whose winner is this player, their foe or no one."""
    won = winner not in (0, foe)
    points = tally.next_win if won else 0 if winner else DRAW
    streak = tally.streak + 1 if won else 0
    return Tally(tally.points + points, tally.wins + won, tally.played + 1, streak, foe, when)


def pairs(free: Mapping[int, Tally], *, others: bool) -> list[Pair]:
    """Whoever has waited longest gets the nearest in points who is not a last foe, and so on.

    Two meet again at once only if there are no `others`, in a battle, to wait for.
    """

    def allowed(one: int, two: int) -> bool:
        return free[one].last_foe != two and free[two].last_foe != one

    def gap(one: int, two: int) -> int:
        return abs(free[one].points - free[two].points)

    waiting = sorted(free, key=lambda player: free[player].last_result)
    if len(waiting) == 2 and not others:
        return [(waiting[0], waiting[1])]
    made: list[Pair] = []
    left: list[int] = []
    while waiting:
        one = waiting.pop(0)
        if foes := [(gap(one, two), n) for n, two in enumerate(waiting) if allowed(one, two)]:
            made.append((one, waiting.pop(min(foes)[1])))
        else:
            left.append(one)
    # Last foes who are left over each take one of another pair.
    swaps = [
        (gap(one, three) + gap(two, four), index, (one, three), (two, four))
        for one, two in combinations(left, 2)
        for index, pair in enumerate(made)
        for three, four in permutations(pair)
        if allowed(one, three) and allowed(two, four)
    ]
    if swaps:
        _, index, first, second = min(swaps)
        made[index : index + 1] = first, second
    return made
