"""Who has which page open, in any process, for the pages where people wait for each other."""

import asyncio
import time
from collections import Counter

from msgspec import Struct

from dragons.web import relay

Tab = tuple[str, int]  # A page's path, and a player.

ROLL_SECONDS = 1
LINGER_SECONDS = 3  # So that a reload is not a departure.


class Roll(Struct):
    """These tabs are open in another process, or are about to be opened."""

    tabs: list[Tab]


ROLLS = relay.Topic(Roll)

_open: Counter[Tab] = Counter()
_left: dict[Tab, float] = {}
_heard: dict[Tab, float] = {}


def arrive(tab: Tab) -> None:
    _open[tab] += 1


def leave(tab: Tab) -> None:
    _open[tab] -= 1
    if not _open[tab]:
        del _open[tab]
        _left[tab] = time.monotonic()


def expect(tab: Tab) -> None:
    """The player's browser has been sent there."""
    ROLLS.tell(Roll([tab]))


def is_open(tab: Tab) -> bool:
    return tab in _open or tab in _heard


def is_away(tab: Tab) -> bool:
    """While the other processes cannot be heard, no one is said to be."""
    return not (is_open(tab) or tab in _left or relay.failing)


@ROLLS.listen
def _hear(roll: Roll) -> None:
    _heard.update(dict.fromkeys(roll.tabs, time.monotonic()))


async def run() -> None:
    while True:
        if _open:
            ROLLS.forward(Roll(list(_open)))
        stale = time.monotonic() - LINGER_SECONDS
        for times in (_left, _heard):
            for tab in [tab for tab, at in times.items() if at < stale]:
                del times[tab]
        await asyncio.sleep(ROLL_SECONDS)
