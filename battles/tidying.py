"""Keeping a world small: packing its battles, and removing what no one can reach or want."""

import asyncio
import logging
from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import Error
from django.db.models import Exists, OuterRef, QuerySet

from battles import packing, timekeeper
from battles.models import Challenge, Member, Night, Seeker, TrustedDate
from dragons.heroes.models import Hero, LinkUse
from dragons.web.threads import in_db_thread
from world.models import Enemy, FloorItem, Party

KEPT = timedelta(days=30)  # After a thing has expired.
AT_A_TIME = 200
PAUSE_SECONDS = 0.5  # Between two steps of one chore.

logger = logging.getLogger(__name__)


def leftovers(now: float) -> list[QuerySet[Any]]:
    """What can go. Nothing expires by the clock alone, which may be years out and be put right."""
    today = TrustedDate.follow(datetime.fromtimestamp(now, UTC).date())
    long_ago = datetime.combine(today - KEPT, time.min, UTC)
    return [
        Session.objects.filter(expire_date__lt=long_ago),
        LinkUse.objects.exclude(Exists(Session.objects.filter(pk=OuterRef("session_key")))),
        Member.objects.filter(challenge__expires__lt=long_ago),
        Challenge.objects.filter(battle=None, expires__lt=long_ago),
        Night.objects.filter(started=None, ended__lt=long_ago.timestamp()),
        Seeker.objects.filter(seen__lt=long_ago.timestamp()),
        Enemy.objects.filter(room__next__isnull=False),  # No door leads back.
        Party.objects.exclude(Exists(Hero.objects.filter(party=OuterRef("pk")))),
        FloorItem.objects.filter(room__run__ended__lt=long_ago),
    ]


def remove_some(now: float) -> bool:
    """Remove a few leftovers. True if there may be more."""
    for rows in leftovers(now):
        if keys := list(rows.order_by().values_list("pk", flat=True)[:AT_A_TIME]):
            rows.filter(pk__in=keys).delete()
        if len(keys) == AT_A_TIME:
            return True
    return False


async def _keep_doing(step: Callable[[float], bool], rest_seconds: int) -> None:
    while True:
        try:
            while await in_db_thread(step, timekeeper.now()):
                await asyncio.sleep(PAUSE_SECONDS)
        except Error as error:
            logger.error("The world cannot be tidied now: %s", error)
        except Exception:
            logger.exception("Tidying failed")
        await asyncio.sleep(rest_seconds)


async def run() -> None:
    await asyncio.gather(_keep_doing(packing.pack_some, 60), _keep_doing(remove_some, 60 * 60))
