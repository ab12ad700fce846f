"""Whether an adventure can be won, which only playing it can show."""

from collections.abc import Iterable, Iterator

from dragons.catalog.soundness import Flaw
from dragons.rules.content import Adventure, Catalog
from dragons.rules.dungeon import terms
from dragons.rules.refusal import Refused
from dragons.rules.simulate import rehearsals
from dragons.workshop.lab import measuring

BUDGET = 60.0  # Seconds.


def _obstacle(adventure: Adventure, catalog: Catalog) -> str:
    with measuring.bench(BUDGET) as bench:
        try:
            [room] = bench.each(rehearsals.impasse, [terms.alone(adventure, catalog)])
        except Refused:
            return (
                f"the lab could not play it to its end in {BUDGET:g} seconds. Shorten its fights."
            )
    if room is None:
        return ""
    return (
        f"no class got past {room.enemies[0].name} at depth {room.depth}, though each came at full "
        f"health and tried {rehearsals.TRIES} times. Weaken that room, or ease the pacing."
    )


def flaws(ids: Iterable[int], today: Catalog, typed: Catalog) -> Iterator[Flaw]:
    """Of these adventures, as typed. One that is published with such a flaw can still be edited."""
    for adventure in (typed.adventures[pk] for pk in ids):
        before = today.adventures.get(adventure.id)
        if not adventure.published or not (why := _obstacle(adventure, typed)):
            continue
        if not (before and before.published and _obstacle(before, today)):
            message = f"cannot be published, because it cannot be finished: {why}"
            yield Flaw("adventures", "published", message, adventure.id, adventure.name)
