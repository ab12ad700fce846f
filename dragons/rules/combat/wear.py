"""Gear wearing out in a fight."""

from collections.abc import Callable

from msgspec.structs import replace

from dragons.rules.combat.events import Event
from dragons.rules.combat.fight import Fight, State
from dragons.rules.combat.fighters import stats_for
from dragons.rules.content import Item
from dragons.rules.heroes.hero import Hero


def wear(
    fight: Fight, hero: Hero, seat: int, hit: Callable[[Item], bool], by: int = 1
) -> list[Event]:
    """Take durability from each worn piece that is `hit`. What reaches 0 stops counting."""
    state = fight.states[seat]
    worn, left, events = hero.worn, list(state.durability), []
    for index, owned in enumerate(worn):
        if left[index] and hit(owned.item):
            before, left[index] = left[index], max(0, left[index] - by)
            if not left[index] or left[index] <= fight.rules.fraying < before:
                events.append(
                    Event("fraying" if left[index] else "broke", seat, note=owned.item.name)
                )
    state.durability = tuple(left)
    if events and any(event.what == "broke" for event in events):
        whole = tuple(o for o, rest in zip(worn, left, strict=True) if rest or not o.durability)
        state.stats = stats_for(replace(hero, items=whole))
        state.health = min(state.health, state.stats.health)
        state.mana = min(state.mana, state.stats.mana)
    return events


def repair(state: State, hero: Hero, by: int) -> bool:
    """Give durability to each worn piece that has not broken. True if any needed it."""
    before = state.durability
    pieces = zip(hero.worn, before, strict=True)
    state.durability = tuple(left and min(o.item.durability, left + by) for o, left in pieces)
    return state.durability != before
