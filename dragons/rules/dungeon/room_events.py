"""The events met on the way: which one, who may choose what, and what follows.

A `party` is all of its heroes. What an event or a choice needs, one of them may have for all.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from dragons.rules.content import Catalog, Choice, Needs, RoomEvent, offered
from dragons.rules.dice import SeededDice, fingerprint, passes
from dragons.rules.dungeon import outcomes
from dragons.rules.dungeon.journey import Meeting
from dragons.rules.dungeon.outcomes import OUTCOMES, Visitor
from dragons.rules.dungeon.rooms import Room
from dragons.rules.dungeon.route import Route
from dragons.rules.effects import Effect
from dragons.rules.heroes import gear
from dragons.rules.heroes.hero import Hero
from dragons.rules.heroes.sheet import sheet_for
from dragons.rules.refusal import Refused

# An event that comes back finds the hero in a room where nothing else is to be decided.
QUIET = ("event", "fight", "treasure")


def needs_in_words(needs: Needs, catalog: Catalog) -> str:
    parts = (
        needs.hero_class_id and catalog.classes[needs.hero_class_id].name,
        needs.relic_id and catalog.relics[needs.relic_id].name,
        needs.item_id and f"wearing {catalog.items[needs.item_id].name}",
        needs.attribute and f"{needs.attribute.capitalize()} {needs.score}",
        needs.style and f"style {needs.style:g}",
    )
    return ", ".join(part for part in parts if part)


def qualifies(hero: Hero, needs: Needs) -> bool:
    return (
        needs.hero_class_id in (None, hero.hero_class.id)
        and needs.relic_id in (None, *(relic.id for relic in hero.relics))
        and needs.item_id in (None, *(owned.item.id for owned in hero.worn))
        and (not needs.attribute or sheet_for(hero)[needs.attribute].total >= needs.score)
        and gear.style(hero) >= needs.style
    )


def _any_qualifies(party: Sequence[Hero], needs: Needs) -> bool:
    return any(qualifies(hero, needs) for hero in party)


def _next_event(route: Route, room: Room, party: Sequence[Hero]) -> RoomEvent | None:
    journey, events = route.journey, route.catalog.events
    if room.kind in QUIET:
        fixed = route.fixed(room.depth)
        here = [(0, fixed.event_id)] if fixed and fixed.event_id else []
        for depth, event in (*here, *journey.due):
            if (
                depth <= room.depth
                and event in events
                and all(lock.event_id != event for lock in route.locks)
                and _any_qualifies(party, events[event].needs)
            ):
                return events[event]
    if room.kind not in ("event", "clerk"):
        return None
    clerks: list[int | None] = [clerk.id for clerk in room.clerks] or [None]
    fitting = [
        event
        for event in offered(events)
        if not event.is_sequel
        and event.clerk_id in clerks
        and event.min_depth <= room.depth
        and _any_qualifies(party, event.needs)
    ]
    fresh = [event for event in fitting if event.id not in journey.met]
    return min(
        fresh if fresh or room.clerks else fitting,
        key=lambda event: fingerprint(f"{route.seed}:{room.depth}:{event.name}"),
        default=None,
    )


def _visitor(route: Route, depth: int, hero: Hero, label: str = "") -> Visitor:
    return Visitor(hero, depth, route.catalog, SeededDice(route.seed, f"event:{depth}:{label}"))


def arrive(
    route: Route, room: Room, hero: Hero, party: Sequence[Hero] = ()
) -> tuple[Hero, gear.Dropped]:
    """In a room that has just been cleared, meet any event, whose own effects act at once."""
    if (event := _next_event(route, room, party or [hero])) is None:
        return hero, ()
    visitor, journey = _visitor(route, room.depth, hero), route.journey
    outcomes.apply(visitor, event.effects)
    route.journey = replace(
        journey,
        met=tuple(dict.fromkeys((*journey.met, event.id))),
        due=tuple(due for due in journey.due if due[1] != event.id),
        meeting=Meeting(event.id, gains=tuple(visitor.gains)),
    )
    return visitor.hero, tuple(visitor.floor)


def current(route: Route) -> RoomEvent | None:
    meeting = route.journey.meeting
    return route.catalog.events.get(meeting.event) if meeting else None


class Promise(NamedTuple):
    words: str
    harms: bool


class Option(NamedTuple):
    """A choice as this hero finds it."""

    choice: Choice
    needs: str
    obstacle: str
    success: tuple[Promise, ...]
    failure: tuple[Promise, ...]


def _obstacle(choice: Choice, route: Route, visitor: Visitor, party: Sequence[Hero]) -> str:
    if choice.relic:
        for lock in route.locks:
            if lock.relic_id == choice.relic.id:
                return f"Needs the achievement {lock.name}"
    if not _any_qualifies(party, choice.needs):
        return f"Needs: {needs_in_words(choice.needs, visitor.catalog)}"
    for effect in (*choice.effects, *choice.failure_effects):
        if lack := OUTCOMES[effect.action].lacks(visitor, outcomes.size_of(effect, visitor)):
            return str(lack)
    return ""


def options(route: Route, depth: int, hero: Hero, party: Sequence[Hero] = ()) -> list[Option]:
    """Those of the event that awaits an answer, if one does."""
    event, meeting, visitor = current(route), route.journey.meeting, _visitor(route, depth, hero)

    def promises(effects: tuple[Effect, ...]) -> tuple[Promise, ...]:
        return tuple(
            Promise(outcomes.promise(e, visitor), OUTCOMES[e.action].harms) for e in effects
        )

    return [
        Option(
            choice,
            needs_in_words(choice.needs, route.catalog),
            _obstacle(choice, route, visitor, party or [hero]),
            promises(choice.effects),
            promises(choice.failure_effects),
        )
        for choice in (event.choices if event and meeting and not meeting.choice else ())
    ]


def resolve(visitor: Visitor, choice: Choice, *, failed: bool) -> None:
    outcomes.apply(visitor, choice.failure_effects if failed else choice.effects)
    if choice.relic and not failed:
        visitor.keep(choice.relic)
    if choice.item and not failed:
        visitor.receive(choice.item)


def option_of(
    route: Route, depth: int, hero: Hero, choice_id: int, party: Sequence[Hero] = ()
) -> Option:
    for option in options(route, depth, hero, party):
        if option.choice.id == choice_id:
            return option
    raise Refused("That choice is no longer open.")


def choose(
    route: Route, depth: int, hero: Hero, choice_id: int, party: Sequence[Hero] = ()
) -> tuple[Hero, gear.Dropped]:
    """The dice follow from the room and the choice, so there is only ever one roll.

    A member of a party who cannot pay for its choice looks on.
    """
    option, journey = option_of(route, depth, hero, choice_id, party), route.journey
    if option.obstacle and not party:
        raise Refused(f"{option.obstacle}.")
    choice, meeting = option.choice, journey.meeting
    assert meeting
    visitor = _visitor(route, depth, hero, choice.name)
    failed = not passes(visitor.dice, choice.chance, "choice")
    if not option.obstacle:
        resolve(visitor, choice, failed=failed)
    sequel = [(depth + choice.after, choice.sequel_id)] if choice.sequel_id and not failed else []
    route.journey = replace(
        journey,
        due=(*journey.due, *sequel),
        meeting=Meeting(meeting.event, choice.id, failed, tuple(visitor.gains)),
    )
    return visitor.hero, tuple(visitor.floor)
