"""Gear wearing out in a fight."""

from collections.abc import Callable

from msgspec.structs import replace

from dragons.rules.combat.events import Event
from dragons.rules.combat.fight import Fight
from dragons.rules.combat.fighters import stats_for
from dragons.rules.content import Item
from dragons.rules.heroes.hero import Hero


def wear(fight: Fight, hero: Hero, seat: int, hit: Callable[[Item], bool]) -> list[Event]:
    """Take 1 durability from each worn piece that is `hit`. What reaches 0 stops counting."""
    state = fight.states[seat]
    worn, left, events = hero.worn, list(state.durability), []
    for index, owned in enumerate(worn):
        if left[index] and hit(owned.item):
            left[index] -= 1
            if left[index] in (0, fight.rules.fraying):
                events.append(
                    Event("fraying" if left[index] else "broke", seat, note=owned.item.name)
                )
    state.durability = tuple(left)
    if any(event.what == "broke" for event in events):
        whole = tuple(o for o, rest in zip(worn, left, strict=True) if rest or not o.durability)
        state.stats = stats_for(replace(hero, items=whole))
        state.health = min(state.health, state.stats.health)
        state.mana = min(state.mana, state.stats.mana)
    return events
