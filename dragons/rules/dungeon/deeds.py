"""What a hero did in a fight, as a party's recap tells it."""

from collections import Counter
from collections.abc import Iterable

from dragons.rules.combat.events import WOUNDS, Event


def deeds_of(seat: int, events: Iterable[Event]) -> Counter[str]:
    """What a status deals, or a guard blocks, is put down to whoever last gave it."""
    deeds, givers = Counter[str](), dict[tuple[int, str], int]()
    for event in events:
        what, actor, target = event.what, event.actor, event.target
        if what in ("gains", "guard"):
            givers[target, event.note] = actor
        elif what in ("lingers", "blocked"):
            actor = givers.get((target, event.note), target)
        if what in WOUNDS and seat in (actor, target):
            deeds["taken" if target == seat else "dealt"] += event.amount
        elif what == "falls" and actor == seat:
            deeds["falls"] += 1
        elif what == "raises" and actor == seat:
            deeds["raised"] += 1
        elif what in ("heal", "blocked") and actor == seat != target:
            deeds["spared"] += event.amount
    return deeds
