"""Who has which page open, in any process, for the pages where people wait for each other."""

import asyncio
import time
from collections import Counter

from msgspec import Struct

from dragons.web import relay

Place = tuple[str, int]  # A page's path, and a player.

ROLL_SECONDS = 1
LINGER_SECONDS = 3  # So that a reload is not a departure.


class Roll(Struct):
    """These are open in another process, or are about to be opened."""

    places: list[Place]


ROLLS = relay.Topic(Roll)

_tabs: Counter[Place] = Counter()
_left: dict[Place, float] = {}
_heard: dict[Place, float] = {}


def arrive(place: Place) -> None:
    _tabs[place] += 1


def leave(place: Place) -> None:
    _tabs[place] -= 1
    if not _tabs[place]:
        del _tabs[place]
        _left[place] = time.monotonic()


def expect(place: Place) -> None:
    """The player's browser has been sent there."""
    ROLLS.tell(Roll([place]))


def has_tab(place: Place) -> bool:
    return place in _tabs or place in _heard


def is_away(place: Place) -> bool:
    """While the other processes cannot be heard, no one is said to be."""
    return not (has_tab(place) or place in _left or relay.failing)


@ROLLS.listen
def _hear(roll: Roll) -> None:
    _heard.update(dict.fromkeys(roll.places, time.monotonic()))


async def run() -> None:
    while True:
        if _tabs:
            ROLLS.forward(Roll(list(_tabs)))
        stale = time.monotonic() - LINGER_SECONDS
        for times in (_left, _heard):
            for place in [place for place, at in times.items() if at < stale]:
                del times[place]
        await asyncio.sleep(ROLL_SECONDS)
