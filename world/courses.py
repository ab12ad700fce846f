"""Courses, on which everyone has the same seed, catalog and class: the daily, and races."""

import secrets
from collections import defaultdict
from typing import Any

from django.db import transaction
from django.db.models import Window
from django.db.models.functions import RowNumber

from dragons.catalog import snapshot
from dragons.heroes import accounts, store
from dragons.rules.content import HeroClass
from dragons.rules.dungeon import terms
from world import runs
from world.models import Course, Run

GRAVES_SHOWN = 6


def fixed(hero_class: HeroClass) -> dict[str, Any]:
    """The `defaults` of a new course."""
    return {
        "seed": secrets.token_hex(32),
        "edition": snapshot.freeze,
        "hero_class_id": hero_class.id,
    }


@transaction.atomic(savepoint=False)
def enter(run: Run, course: Course, *, adventure_id: int = 0, twist: int = 0) -> Run:
    """Begin a new run, with a hero who has its player's name. Nothing on a course is locked."""
    player, catalog = run.player, snapshot.edition(course.edition_id)
    journey = terms.new_journey(
        catalog, twist=twist, adventure=terms.adventure_of(catalog, adventure_id)
    )
    hero_class, run.seed = catalog.classes[course.hero_class_id], course.seed
    run.hero = accounts.create_hero(player, player.name, hero_class, course.edition)
    with store.acting(player, run.hero.pk) as loaded:
        return runs.set_out(loaded, run, journey)


def graves(run: Run, *depths: int) -> defaultdict[tuple[int, int], list[Run]]:
    """The other players who fell at these depths of the same course, by depth and door."""
    rooms: defaultdict[tuple[int, int], list[Run]] = defaultdict(list)
    if run.course:
        fallen = Run.objects.filter(**run.course, depth__in=depths, player__is_active=True)
        fallen = fallen.exclude(killer="").exclude(pk=run.pk).select_related("player")
        order = Window(RowNumber(), partition_by=("depth", "door"), order_by="ended")
        for grave in fallen.defer("journey").annotate(order=order).filter(order__lte=GRAVES_SHOWN):
            rooms[grave.depth, grave.door].append(grave)
    return rooms
