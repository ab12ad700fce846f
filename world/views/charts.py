"""Drawing a region's map, from left to right."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from markupsafe import Markup

from dragons.rules.dungeon.chart import LANES, Row, reachable
from dragons.rules.dungeon.rooms import region_start
from dragons.rules.dungeon.route import Route
from dragons.web.fragments import macro
from world.models import Room

COLUMN, LANE = 36, 27  # In the drawing's own units.


class Spot(NamedTuple):
    x: int
    y: int
    kind: str
    state: str  # "past", "now", "ahead", or "lost" if no path leads there any more.


def draw(route: Route, depth: int, trail: Iterable[Room]) -> Markup:
    """The region that a depth is in, with the rooms of the trail that were entered."""
    first = region_start(depth, route.catalog)
    taken = tuple((room.door, room.kind) for room in trail if room.depth >= first)
    return _draw(route.shown_rows(depth), taken)


@cache
def _spot(spot: Spot) -> Markup:
    return macro("dungeon/widgets.html", "spot")(*spot)


@lru_cache(maxsize=256)
def _draw(rows: tuple[Row, ...], taken: tuple[tuple[int, str], ...]) -> Markup:
    ahead = reachable(rows[len(taken) :], taken[-1][0] if taken else 0)
    columns: list[dict[int, Spot]] = []
    ways = {"past": "", "ahead": "", "lost": ""}
    for index, (row, lanes) in enumerate(zip(rows, reachable(rows, 0), strict=True)):
        kinds: dict[int, str] = {lane: row.kinds[lane] for lane in lanes}
        if index < len(taken):
            kinds |= [taken[index]]
            states = {taken[index][0]: "now" if index == len(taken) - 1 else "past"}
        else:
            states = dict.fromkeys(ahead[index - len(taken)], "ahead")
        margin, x = LANES - max(len(row.kinds), max(kinds) + 1), COLUMN * index + COLUMN // 2
        column = {
            lane: Spot(x, LANE * (2 * lane + margin + 1) // 2, kind, states.get(lane, "lost"))
            for lane, kind in kinds.items()
        }
        for lane, start in columns[-1].items() if columns else ():
            for to, end in column.items():
                walked = start.state == "past" and end.state in ("past", "now")
                if walked or to in row.entries[lane]:
                    open_ = start.state in ("now", "ahead")
                    way = "past" if walked else "ahead" if open_ else "lost"
                    ways[way] += f"M{start.x} {start.y}L{end.x} {end.y}"
        columns.append(column)
    spots = Markup("".join(_spot(spot) for column in columns for spot in column.values()))
    return macro("dungeon/widgets.html", "chart")(spots, ways, COLUMN * len(rows), LANE * LANES)
