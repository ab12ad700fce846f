"""The search for the strongest loadouts, as large as the lab has time for."""

import time

from dragons.rules.content import Catalog
from dragons.rules.heroes import loadouts
from dragons.rules.refusal import Refused
from dragons.rules.simulate import search
from dragons.workshop.lab.matchmaker import MOST_CLASSES
from dragons.workshop.lab.measuring import TOO_SLOW, Bench

PACE_DUELS = 2 * search.FEWEST
MOST_DUELS = 10_000
USED = 0.7  # Of the time left, since the machine may get busier.


def strongest(catalog: Catalog, bench: Bench) -> search.Report:
    """A small survey first, to learn how quickly these duels go."""
    kits, began = loadouts.kits_in(catalog)[:MOST_CLASSES], time.monotonic()
    search.Search(catalog, kits, PACE_DUELS, 0, bench.each).survey()
    now = time.monotonic()
    pace = search.SURVEY * PACE_DUELS / (now - began)
    if (battles := int(USED * pace * (bench.deadline - now))) < search.FEWEST:
        raise Refused(TOO_SLOW)
    return search.Search(catalog, kits, min(battles, MOST_DUELS), 0, bench.each).run()
