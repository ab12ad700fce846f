"""Gear wearing out in a fight."""

from collections.abc import Callable

from msgspec.structs import replace

from dragons.rules.content import Item
from dragons.rules.events import Event
from dragons.rules.fight import Condition
from dragons.rules.fighters import stats_for
from dragons.rules.hero import Hero

WARNING = 3  # The durability at which the player is warned.


def is_armor(item: Item) -> bool:
    return item.type in ("shield", "helmet", "chest", "gloves", "boots")


def wear(hero: Hero, seat: int, condition: Condition, hit: Callable[[Item], bool]) -> list[Event]:
    """Take 1 durability from each worn piece that is `hit`. What reaches 0 stops counting."""
    worn, left, events = hero.worn, list(condition.durability), []
    for index, owned in enumerate(worn):
        if left[index] and hit(owned.item):
            left[index] -= 1
            if left[index] in (0, WARNING):
                events.append(
                    Event("fraying" if left[index] else "broke", seat, note=owned.item.name)
                )
    condition.durability = tuple(left)
    if any(event.what == "broke" for event in events):
        whole = tuple(o for o, rest in zip(worn, left, strict=True) if rest or not o.durability)
        condition.stats = stats_for(replace(hero, items=whole))
        condition.health = min(condition.health, condition.stats.health)
        condition.mana = min(condition.mana, condition.stats.mana)
    return events
