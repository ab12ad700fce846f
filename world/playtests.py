"""An editor's run from part way down. Each editor has one at most, and it counts for nothing."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import msgspec
from django.contrib.admin.utils import NestedObjects
from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import Model, QuerySet
from msgspec.structs import replace

from dragons.catalog.models import Edition
from dragons.heroes import accounts, departures
from dragons.heroes.models import Hero, Player
from dragons.rules.content import Region, RoomEvent
from dragons.rules.dungeon import rooms
from dragons.rules.simulate import rehearsals
from world import runs
from world.models import Run

EDITING = "playtest"  # In the session: the address of the form from which it began.


class Spot(NamedTuple):
    depth: int
    event: RoomEvent | None = None  # To be met there.
    region: Region | None = None  # To be in, whichever the way had led to.


def _heroes() -> QuerySet[Hero]:
    return Hero.objects.filter(run__playtest=True)


def holdings() -> dict[Model, Hero]:
    """Every row that would go with a playtest, and that playtest's hero."""
    held: dict[Model, Hero] = {}
    for hero in _heroes():
        (collector := NestedObjects(DEFAULT_DB_ALIAS)).collect([hero])
        held |= dict.fromkeys(chain(*collector.model_objs.values()), hero)
    return held


@transaction.atomic
def discard(heroes: Iterable[Hero]) -> None:
    for hero in heroes:
        departures.discarded.send(Hero, hero=hero)
        hero.delete()


def end(player: Player) -> None:
    discard(_heroes().filter(player=player))


@transaction.atomic
def begin(player: Player, arrival: rehearsals.Arrival, spot: Spot, seed: str) -> Run:
    """The hero stands at the doors of that depth, or in the room if it is an event's."""
    accounts.lock_player(player.pk)
    end(player)
    row = accounts.create_hero(player, player.name, arrival.hero.hero_class, Edition.live())
    me, run = runs.Delver(row), Run(hero=row, player=player, seed=seed, playtest=True)
    if spot.depth == 1:
        runs.set_out(me, run, replace(arrival.journey, rooms={}))
    else:
        _retrace(run, arrival)
        me.hero = replace(arrival.hero, name=player.name)
        _bring_to(me, spot)
    me.save()
    return run


def _retrace(run: Run, arrival: rehearsals.Arrival) -> None:
    run.adventure_id = arrival.journey.adventure or None
    run.journey = msgspec.json.encode(arrival.journey).decode()
    run.depth, run.door = arrival.trail[-1].depth, arrival.trail[-1].door
    run.save(force_insert=True)
    room = None
    for plan in arrival.trail:
        room, _ = runs.build(run, replace(plan, enemies=()), room)


def _bring_to(me: runs.Delver, spot: Spot) -> None:
    place, route = me.place, me.place.route
    if spot.region:
        chosen = {rooms.stage_of(spot.depth, place.catalog): spot.region.id}
        route.journey = replace(route.journey, regions=route.journey.regions | chosen)
    if event := spot.event:
        me.hero = rehearsals.fitted(me.hero, event, place.catalog)
        route.journey = replace(route.journey, due=((0, event.id), *route.journey.due))
        clerks = (place.catalog.clerks[event.clerk_id],) if event.clerk_id else ()
        runs.walk_on(me, rooms.Room(spot.depth, place.doors()[0].door, "event", clerks=clerks))
    place.save()
