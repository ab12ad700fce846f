"""Members of a party who have not voted: whether they need time, and what is done for them."""

from contextlib import suppress

from django.db import transaction

from dragons.heroes.actions import Order, pick_seed, take_relic
from dragons.rules.dungeon.rewards import DRAGONS_OWN
from dragons.rules.dungeon.rooms import Room
from dragons.rules.heroes import growth
from dragons.rules.heroes.sheet import limits_of
from dragons.rules.refusal import Refused
from world import actions
from world.runs import Delver


def is_reading(me: Delver) -> bool:
    """Whether they have a pick to make, or the room has something to read."""
    here, meeting = me.place.here, me.place.route.journey.meeting
    return bool(
        me.hero.offer
        or growth.perks_on_offer(me.hero, pick_seed(me.row), me.catalog)
        or (meeting and not meeting.choice)
        or (here.kind in ("clerk", "camp", "shrine") and not here.blessing)
    )


def look_after(me: Delver, ahead: Room) -> None:
    """Take what walking on would lose them, and heal them. Picks that can wait are left."""
    steps = [
        (actions.take_all, Order()),
        (actions.sleep, Order()),
        (actions.pray, Order(0, "healing")),
    ]
    if ahead.kind in DRAGONS_OWN:  # Its relics will take the place of those on offer.
        steps += [(take_relic, Order(relic.id)) for relic in me.hero.offer if not relic.curses]
    for action, order in steps:
        with suppress(Refused), transaction.atomic():
            action(me, order)
    if 2 * me.hero.health < limits_of(me.hero)[0]:
        with suppress(Refused):
            actions.rest(me, Order())
