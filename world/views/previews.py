"""An event as a player will see it, for its editor."""

from types import SimpleNamespace
from typing import Any

from django.template.loader import render_to_string
from msgspec.structs import replace

from dragons.rules.combat.fighters import stats_for
from dragons.rules.content import Catalog, Choice, RoomEvent
from dragons.rules.dice import D100, QuickDice
from dragons.rules.dungeon import outcomes, room_events, terms
from dragons.rules.dungeon.journey import Meeting
from dragons.rules.dungeon.route import Route
from dragons.rules.heroes.sheet import new_hero
from dragons.rules.simulate import rehearsals

GOLD = 500  # So that a price does not grey out its button.


def event_page(event: RoomEvent, catalog: Catalog) -> str:
    """A whole page: the event as a new hero meets it, then each way in which a choice can end."""
    route = Route("", replace(terms.new_journey(catalog), meeting=Meeting(event.id)), catalog)
    hero_class, depth = rehearsals.class_for(event, catalog), rehearsals.depth_for(event, route)
    hero, _ = route.set_out(new_hero(hero_class.name, hero_class))
    hero = replace(rehearsals.fitted(hero, event, catalog), gold=GOLD)
    hero = replace(hero, health=-(-hero.health // 2))  # So that healing shows.

    def told(choice: Choice | None = None, *, failed: bool = False) -> dict[str, Any]:
        visitor = outcomes.Visitor(hero, depth, route.catalog, QuickDice(depth))
        if choice:
            room_events.resolve(visitor, choice, failed=failed)
        else:
            outcomes.apply(visitor, event.effects)
        return {"choice": choice, "failed": failed, "gains": [*map(outcomes.tell, visitor.gains)]}

    context = {
        "event": event,
        "depth": depth,
        "region": route.region(depth),
        "me": SimpleNamespace(hero=hero, stats=stats_for(hero)),
        "met": told() | {"options": room_events.options(route, depth, hero)},
        "endings": [
            told(choice, failed=failed)
            for choice in event.choices
            for failed in ((False, True) if choice.chance < D100 else (False,))
        ],
    }
    return render_to_string("dungeon/preview.html", context, using="jinja2")
