"""Whether an adventure can be won, which only playing it can show."""

from collections.abc import Iterator

from dragons.catalog.soundness import Flaw
from dragons.rules.content import Adventure, Catalog, offered
from dragons.rules.dungeon import terms
from dragons.rules.refusal import Refused
from dragons.rules.simulate import rehearsals
from dragons.workshop.lab import measuring

BUDGET = 60.0  # Seconds.
PLAYED = (
    "classes", "perks", "upgrades", "relics", "items", "traits", "regions", "clerks", "events",
)  # fmt: skip


def _obstacle(adventure: Adventure, catalog: Catalog) -> str:
    with measuring.bench(BUDGET) as bench:
        try:
            [room] = bench.each(rehearsals.impasse, [terms.with_only(adventure, catalog)])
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


def _played_with(adventure: Adventure, catalog: Catalog) -> object:
    """These values hold their monsters, moves and effects."""
    world = terms.with_only(adventure, catalog)
    return adventure, world.pacing, world.upgrades_of, [offered(getattr(world, t)) for t in PLAYED]


def _depends_on(adventure: Adventure, catalog: Catalog) -> object:
    """Most edits touch the original dungeon's common rows, so for those it gets a `warning`."""
    if adventure.id == terms.original(catalog) or not adventure.regions:
        return adventure, [catalog.regions[pk] for pk in adventure.own.get("regions", ())]
    return _played_with(adventure, catalog)


def _published(catalog: Catalog) -> dict[int, object]:
    return {each.id: _depends_on(each, catalog) for each in terms.published(catalog)}


def affected(today: Catalog, typed: Catalog) -> list[Adventure]:
    """The adventures that an edit publishes, or that it touches while they are published."""
    before = _published(today)
    return [typed.adventures[pk] for pk, now in _published(typed).items() if now != before.get(pk)]


def flaws(today: Catalog, typed: Catalog) -> Iterator[Flaw]:
    """Ask in no transaction. An adventure that has such a flaw already can still be edited."""
    for adventure in affected(today, typed):
        if not (why := _obstacle(adventure, typed)):
            continue
        if (before := today.adventures.get(adventure.id)) not in terms.published(today):
            message = f"cannot be published, because it cannot be finished: {why}"
        elif before and not _obstacle(before, today):
            message = f"is published, and could no longer be finished: {why}"
        else:
            continue
        yield Flaw("adventures", "published", message, adventure.id, adventure.name)


def _original(catalog: Catalog) -> Adventure | None:
    found = catalog.adventures.get(terms.original(catalog))
    return found if found and found.regions and found in terms.published(catalog) else None


def changes_original(before: Catalog, after: Catalog) -> bool:
    """Whether an edit reaches the original dungeon in a way that `flaws` has not played."""
    if (adventure := _original(after)) is None or adventure != _original(before):
        return False
    return _played_with(adventure, before) != _played_with(adventure, after)


def warning(catalog: Catalog) -> str:
    """If the original dungeon cannot be won. A host may want that, so it refuses no edit."""
    if (adventure := _original(catalog)) and (why := _obstacle(adventure, catalog)):
        return f"“{adventure.name}” cannot be finished as it is now: {why}"
    return ""
