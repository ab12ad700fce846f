"""A region's map: what kind of room lies where, and which doors join them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from dragons.rules.dice import Dice, SeededDice, draw
from dragons.rules.dungeon.rooms import RoomKind

LANES = 4
OPENING_FIGHTS = 3  # The rooms after the entrance that are all fights, and so bring a level.
LONGEST_LULL = 2  # Rooms in a row with nothing to fight, on any path.
DANGERS: tuple[RoomKind, ...] = ("fight", "elite")
# The lanes to which a room's doors can lead, by its own lane.
EXITS = (
    ((0, 1),),
    ((0, 1), (1, 2), (0, 2), (0, 1, 2)),
    ((2, 3), (1, 2), (1, 3), (1, 2, 3)),
    ((2, 3),),
)

Weights = tuple[tuple[RoomKind, int], ...]


class Row(NamedTuple):
    """The rooms of one depth, by lane, and for each lane above, the lanes that it leads to."""

    kinds: tuple[RoomKind, ...]
    entries: tuple[tuple[int, ...], ...]
    forks: bool = False  # Each room begins another region.


def open_to_all(*kinds: RoomKind, forks: bool = False) -> Row:
    return Row(kinds, (tuple(range(len(kinds))),) * LANES, forks)


@lru_cache(maxsize=1024)
def chart(
    seed: str, stage: int, length: int, weights: Weights, *, finale: bool, forks: bool
) -> tuple[Row, ...]:
    """The rows of the region below `stage` others. A finale comes before the region proper."""
    dice = SeededDice(seed, f"chart:{stage}")
    beside_camp: RoomKind = "clerk" if dict(weights).get("clerk") else "shrine"
    rows = [open_to_all("camp", beside_camp), open_to_all("master")] if finale else []
    rows.append(open_to_all("fight", "fight", forks=forks) if stage else open_to_all("entrance"))
    entries: tuple[tuple[int, ...], ...] = (draw(dice, ((0, 1, 2), (1, 2, 3))),) * LANES
    lulls = [0] * LANES
    while len(rows) < length - 2:
        above = [[lane for lane in range(LANES) if to in entries[lane]] for to in range(LANES)]
        lulls = [max((lulls[lane] for lane in lanes), default=0) for lanes in above]
        if stage or len(rows) > OPENING_FIGHTS:
            barred = [
                {*rows[-1].kinds[lanes[0] : lanes[-1] + 1]} if lanes else set() for lanes in above
            ]
            if len(rows) == length - 3:
                barred = [kinds | {"camp", beside_camp} for kinds in barred]
            kinds = _kinds(dice, weights, entries, barred, lulls)
        else:
            kinds = (DANGERS[0],) * LANES
        rows.append(Row(kinds, entries))
        lulls = [0 if kind in DANGERS else n + 1 for kind, n in zip(kinds, lulls, strict=True)]
        entries = tuple(draw(dice, options) for options in EXITS)
    # Before a dragon, every room has one door to a camp and one to a clerk.
    rows.append(Row(("camp", beside_camp) * 2, ((0, 1), (1, 2), (1, 2), (2, 3))))
    return (*rows, open_to_all("dragon", "hoard"))


def _kinds(
    dice: Dice,
    weights: Weights,
    entries: Sequence[Sequence[int]],
    barred: Sequence[set[RoomKind]],
    lulls: Sequence[int],
) -> tuple[RoomKind, ...]:
    """A room's doors differ in kind, but for two fights of three, or a fight that ends a lull."""
    kinds: list[RoomKind] = []
    for lane in range(LANES):
        overdue = lulls[lane] >= LONGEST_LULL
        unfit = {kind for kind, _ in weights} - {*DANGERS} if overdue else barred[lane] - {"fight"}
        for doors in (doors for doors in entries if lane in doors):
            before = [kinds[door] for door in doors if door < lane]
            room_for_a_twin = len(doors) > 2 and before.count("fight") < 2
            unfit |= {kind for kind in before if kind != "fight" or not room_for_a_twin}
        fit = [kind for kind, weight in weights if kind not in unfit for _ in range(weight)]
        kinds.append(draw(dice, fit or ["fight"]))
    return tuple(kinds)


def reachable(rows: Sequence[Row], lane: int) -> list[set[int]]:
    """For each of these rows, the lanes that can be reached from a lane of the row above them."""
    lanes, found = {lane}, []
    for row in rows:
        found.append(lanes := {to for each in lanes for to in row.entries[each]})
    return found
