"""The adventure in which a row of the catalog is met."""

from dragons.rules.content import Adventure, Catalog, offered
from dragons.rules.dungeon import terms


def _monsters(adventure: Adventure, catalog: Catalog) -> set[int]:
    regions = (adventure.lair, *(catalog.regions[pk] for pk in adventure.own.get("regions", ())))
    placed = (room.monster for room in adventure.rooms.values() if room.monster)
    living = (monster for region in regions for monster in (region.dragon, *region.monsters))
    return {monster.id for monster in (*placed, *living)}


def _holds(adventure: Adventure, table: str, row_id: int, catalog: Catalog) -> bool:
    if table == "adventures":
        return adventure.id == row_id
    if table == "rooms":
        return catalog.rooms[row_id].adventure_id == adventure.id
    if table == "monsters":
        common = (m for r in offered(catalog.regions) for m in (r.dragon, *r.monsters))
        return row_id in _monsters(adventure, catalog) - {monster.id for monster in common}
    if table == "choices":
        events = (catalog.events[pk] for pk in adventure.own.get("events", ()))
        return any(choice.id == row_id for event in events for choice in event.choices)
    return row_id in adventure.own.get(table, ())


def home_of(table: str, row_id: int, catalog: Catalog) -> Adventure | None:
    """The adventure that has the row as its own. A common row has none."""
    homes = (each for each in catalog.adventures.values() if _holds(each, table, row_id, catalog))
    return next(homes, None)


def catalog_for(table: str, row_id: int, catalog: Catalog) -> Catalog:
    """A world whose only adventure is the row's own, or else the first that takes such rows."""
    takers = (each for each in terms.published(catalog) if getattr(each, f"common_{table}", True))
    home = home_of(table, row_id, catalog) or next(takers, None)
    return terms.with_only(home, catalog) if home else catalog
