"""The daily dungeon: an ordinary run, on a seed, a catalog and a class that the day fixes."""

import secrets
from collections import defaultdict
from datetime import date
from typing import Any

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from dragons.catalog import snapshot
from dragons.heroes import accounts, store
from dragons.heroes.models import Player
from dragons.rules.content import HeroClass, Rule, offered
from dragons.rules.dungeon import terms
from dragons.rules.dungeon.rooms import REGION_ROOMS
from world import runs
from world.models import Daily, Run

GRAVES_SHOWN = 6


def today() -> date:
    return timezone.now().date()


def class_of(day: date) -> HeroClass:
    """Everyone's class that day. Until someone has set out, the classes simply take turns."""
    if daily := Daily.objects.filter(day=day).first():
        return snapshot.edition(daily.edition_id).classes[daily.hero_class_id]
    classes = offered(snapshot.current().classes)
    return classes[day.toordinal() % len(classes)]


def twist_of(day: date) -> Rule | None:
    edition = Daily.objects.filter(day=day).values_list("edition", flat=True).first()
    return terms.twist_of(day.toordinal(), snapshot.edition(edition))


def current_run(player: Player) -> Run | None:
    """Today's try, or an earlier one that midnight has not cut short."""
    tries = Run.objects.filter(player=player, daily__isnull=False).select_related("hero")
    run = tries.order_by("-daily").first()
    return run if run and (run.daily_id == today() or not run.ended) else None


@transaction.atomic
def start(player: Player) -> Run:
    """Begin today's one try, or return it. An earlier day's run ends where it stands."""
    accounts.take_turns(player.pk)
    day = today()
    if run := current_run(player):
        if run.daily_id == day:
            return run
        with store.acting(player, run.pk) as loaded:
            runs.bury(loaded, run, "")
    fixed: dict[str, Any] = {
        "seed": secrets.token_hex(32),
        "edition": snapshot.freeze,
        "hero_class_id": class_of(day).id,
    }
    daily, _ = Daily.objects.get_or_create(day=day, defaults=fixed)
    hero = accounts.create_hero(player, player.name, class_of(day), daily.edition)
    return runs.start(player, hero.pk, daily)


def ranked(day: date) -> QuerySet[Run]:
    """A guest could try again under another name, so only accounts with a password count."""
    entries = Run.objects.filter(daily=day, player__is_active=True)
    return entries.exclude(player__password__startswith=UNUSABLE_PASSWORD_PREFIX)


def graves(run: Run, *depths: int) -> defaultdict[tuple[int, int], list[Run]]:
    """The other players who fell at these depths that day, by depth and door."""
    rooms: defaultdict[tuple[int, int], list[Run]] = defaultdict(list)
    if run.daily_id:
        fallen = Run.objects.filter(daily=run.daily_id, depth__in=depths, player__is_active=True)
        fallen = fallen.exclude(killer="").exclude(pk=run.pk).select_related("player")
        order = Window(RowNumber(), partition_by=("depth", "door"), order_by="ended")
        for grave in fallen.defer("journey").annotate(order=order).filter(order__lte=GRAVES_SHOWN):
            rooms[grave.depth, grave.door].append(grave)
    return rooms


def result_line(run: Run, hero_class: HeroClass) -> str:
    dragons = "🐉" * min((run.depth - 1) // REGION_ROOMS, 10)
    fate = f"💀 {run.killer}" if run.killer else "🚪 Walked away"
    if run.crown:
        fate = f"👑 Won in {run.rounds:,} rounds"
    return (
        f"Warriors and Dragons, {run.daily_id}: depth {run.depth:,} as a {hero_class.name} "
        f"⚔️{run.kills:,} {dragons}{fate}"
    )
