"""Work that no player asks for: clocks, unpaid battles, missed news, and who is still here."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count

from django.conf import settings
from django.db import Error, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Least

from battles import finisher, presence, sql, timekeeper
from battles.live import sockets
from battles.live.table import TABLES, Table, table_for
from battles.live.writer import aside
from battles.match import ABSENT_SECONDS, FIRST_ROUND_CLOCKS, Match
from battles.models import Battle, Heartbeat, LogRow
from battles.starts import FIRST_LOOK_SECONDS
from dragons import limits
from dragons.heroes import deleting
from dragons.web import once

TICK_SECONDS = 1
OUTAGE_SECONDS = 4
HEALTHY_SECONDS = 10
SILENCE_SECONDS = 3  # After which a process that shares the world rereads a battle.
FORGOTTEN_SECONDS = 7 * 24 * 60 * 60
RETRY_SECONDS = 60 * 60
AT_A_TIME = 200

logger = logging.getLogger(__name__)
_healthy_until = 0.0


def is_healthy() -> bool:
    """Whether the last heartbeat was stored, and lately. It is a write like any move's."""
    return time.monotonic() < _healthy_until


@transaction.atomic
def beat(now: float, *, restarted: bool = False) -> bool:
    """Note that a server runs. After an outage or a change of the time, clocks start afresh."""
    lately = Heartbeat.objects.filter(at__range=(now - OUTAGE_SECONDS, now + OUTAGE_SECONDS))
    if outage := restarted or not lately.exists():
        restart_clocks(Battle.objects.all(), now)
    # Replaced and not updated, so that no process waits for a row that another has locked.
    unlocked = Heartbeat.objects.select_for_update(skip_locked=True)
    Heartbeat.objects.filter(pk__in=unlocked).delete()
    Heartbeat.objects.create(at=now)
    return outage


@transaction.atomic
def restart_clocks(battles: QuerySet[Battle], now: float) -> None:
    """Give each a whole clock. Times that lie ahead, since the time was set back, become now."""
    running = battles.filter(due__isnull=False, clock__gt=0)
    afresh = F("clock") + now
    running.update(reprieve=afresh, started=Least("started", now), due=Least("due", afresh))
    LogRow.objects.filter(battle__in=running, at__gt=now).update(at=now)


def is_ahead(match: Match, now: float) -> bool:
    """Whether its clock has longer to run than any round is given."""
    longest = FIRST_ROUND_CLOCKS * match.battle.clock + OUTAGE_SECONDS
    return (match.deadline() or now) > now + longest


async def rewind(table: Table) -> None:
    """Bring a battle in memory back to a time that was set back."""
    match, now = table.match, timekeeper.now()
    if is_ahead(match, now):
        await aside(restart_clocks, Battle.objects.filter(pk=table.id), now)
        match.began = match.last_pick = match.battle.reprieve = now
        await table.refresh()


def due(now: float) -> list[str]:
    overdue = Battle.objects.filter(due__lte=now).order_by("due")
    return list(overdue.values_list("code", flat=True)[:AT_A_TIME])


def next_look(match: Match, now: float) -> float:
    """No later than any clock can run out. With no clock, ever more seldom."""
    if match.over:
        return now + TICK_SECONDS
    if deadline := match.deadline():
        return min(
            deadline, now + (ABSENT_SECONDS if match.fight.forgiving else match.battle.clock)
        )
    return now + max(FIRST_LOOK_SECONDS, now - match.last_pick)


def needs_attention(table: Table, now: float) -> bool:
    match = table.match
    if is_ahead(match, now):
        return True
    if settings.REDIS_URL and abs(now - table.heard) > SILENCE_SECONDS:
        return not match.battle.rematch
    return not match.record and (match.over or (match.deadline() or now + 1) <= now)


def set_aside(code: str, now: float) -> None:
    """An upgrade may yet mend a battle that cannot be played, but no hero waits for ever."""
    stuck = Battle.objects.filter(code=code, due__isnull=False)
    if not stuck.filter(started__gt=now - FORGOTTEN_SECONDS).update(due=now + RETRY_SECONDS):
        finisher.abandon(code)


@asynccontextmanager
async def contained(code: str, now: float) -> AsyncIterator[None]:
    """One battle's fault must not stop the clocks of the others."""
    try:
        yield
    except Error:
        raise
    except Exception:
        logger.exception("Battle %s cannot go on. End it in the admin.", code)
        await aside(set_aside, code, now)


def pulse(*, restarted: bool) -> tuple[float, bool]:
    """The time, and whether an outage has just ended."""
    global _healthy_until
    try:
        timekeeper.synchronize()
        outage = beat(now := timekeeper.now(), restarted=restarted)
    except Error:
        _healthy_until = 0
        raise
    _healthy_until = time.monotonic() + HEALTHY_SECONDS
    return now, outage


async def sweep(*, restarted: bool = False) -> None:
    now, outage = await aside(pulse, restarted=restarted)
    if outage:
        limits.forget_counts()
    overdue = []
    for code in await aside(due, now):
        async with contained(code, now):
            overdue.append(await table_for(code))
    for table in list(TABLES.values()):
        table.notice_absences()
        if outage or needs_attention(table, now):
            async with contained(table.code, now):
                await rewind(table)
                await table.call_time()
    for table in overdue:
        if now - table.match.last_pick > FORGOTTEN_SECONDS and not table.match.battle.clock:
            await aside(finisher.abandon, table.code)
    if overdue:
        looks = {table.id: next_look(table.match, now) for table in overdue}
        await aside(transaction.atomic(sql.postpone_checks), looks)


async def roll_call() -> None:
    """Also closes sockets whose revocation this process never heard of."""
    held = [socket for player, some in sockets.BY_PLAYER.items() if player for socket in some]
    for start in range(0, len(held), AT_A_TIME):
        some = held[start : start + AT_A_TIME]
        lost = await aside(presence.roll_call, [(s.player, s.session_key) for s in some])
        for socket in some:
            if (socket.player, socket.session_key) in lost:
                socket.hang_up(sockets.SIGNED_OUT)


async def run() -> None:
    restarted = not settings.REDIS_URL
    for tick in count(1):
        try:
            await sweep(restarted=restarted)
            restarted = False
            if tick % (presence.ROLL_CALL.seconds // TICK_SECONDS) == 0:
                await roll_call()
                await aside(once.forget_old)
            await aside(deleting.resume)
        except Error as error:
            logger.error("The sweeper cannot use the database: %s", error)
        except Exception:
            logger.exception("The sweeper failed")
        await asyncio.sleep(TICK_SECONDS)
