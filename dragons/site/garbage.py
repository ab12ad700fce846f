"""When to look for reference cycles, since every player waits meanwhile.

Python goes by how far objects have grown in number. Battles replace theirs without growing, so
its collections would come seldom and take long.
"""

import gc
import time

from twisted.internet.task import LoopingCall

YOUNG_SECONDS = 1
OLD_SECONDS = 3600
FEWEST_CLOSED = 200
LINGER_SECONDS = 3  # Daphne lets go of a closed socket a little later.


class Collector:
    """Young objects often. All of them once a good share of the sockets have closed."""

    def __init__(self) -> None:
        self.closed, self.due = 0, time.monotonic() + OLD_SECONDS
        gc.freeze()
        gc.set_threshold(5000, 10, 10**6)
        LoopingCall(self.collect).start(YOUNG_SECONDS, now=False)

    def socket_closed(self, still_open: int) -> None:
        self.closed += 1
        if self.closed >= max(FEWEST_CLOSED, still_open / 2):
            self.due = min(self.due, time.monotonic() + LINGER_SECONDS)

    def collect(self) -> None:
        if time.monotonic() < self.due:
            gc.collect(1)
        else:
            self.closed, self.due = 0, time.monotonic() + OLD_SECONDS
            gc.collect()
