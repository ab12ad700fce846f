"""Work that no player asks for: clocks, unpaid battles, game nights, and who is still here."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count

from django.conf import settings
from django.db import Error, transaction
from django.db.models import QuerySet

from battles import finisher, sql, timekeeper
from battles.live import heartbeat
from battles.live.battle import LIVE_BATTLES, LiveBattle, live_battle
from battles.match import ABSENT_SECONDS, FIRST_ROUND_CLOCKS, Match
from battles.models import Battle
from battles.nights import director
from battles.starts import FIRST_LOOK_SECONDS
from dragons.heroes import deleting, gate, presence
from dragons.heroes.models import Hero
from dragons.web import limits, once, rows, sockets
from dragons.web.threads import in_db_thread

TICK_SECONDS = 1
PULSE_TICKS = 2  # The database is asked this seldom, unless a watched battle needs it.
DELETION_TICKS = 4
GATE_TICKS = 5  # For news of it that the relay lost, and for links that have closed.
SILENCE_SECONDS = 3  # After which a process that shares the world rereads a battle.
FORGOTTEN_SECONDS = 7 * 24 * 60 * 60
RETRY_SECONDS = 60 * 60
AT_A_TIME = 200

logger = logging.getLogger(__name__)


def is_ahead(match: Match, now: float) -> bool:
    """Whether its clock has longer to run than any round is given."""
    longest = match.rest + FIRST_ROUND_CLOCKS * match.battle.clock + heartbeat.OUTAGE_SECONDS
    return (match.deadline() or now) > now + longest


async def rewind(live: LiveBattle) -> None:
    """After the system's time has been set back, start its clock afresh."""
    match, now = live.match, timekeeper.now()
    if is_ahead(match, now):
        await in_db_thread(heartbeat.restart_clocks, Battle.objects.filter(pk=live.id), now)
        match.began = match.last_pick = match.battle.reprieve = now
        await live.refresh()


@rows.prepared
def due(now: float) -> QuerySet[Battle, str]:
    overdue = Battle.objects.filter(finished=False, next_check__lte=now).order_by("next_check")
    return overdue.values_list("code", flat=True)[:AT_A_TIME]


def next_look(match: Match, now: float) -> float:
    """No later than any clock can run out. With no clock, ever more seldom."""
    if match.over:
        return now + TICK_SECONDS
    if deadline := match.deadline():
        return min(
            deadline, now + (ABSENT_SECONDS if match.fight.forgiving else match.battle.clock)
        )
    return now + max(FIRST_LOOK_SECONDS, now - match.last_pick)


def needs_attention(live: LiveBattle, now: float) -> bool:
    match = live.match
    if is_ahead(match, now):
        return True
    if settings.REDIS_URL and abs(now - live.heard) > SILENCE_SECONDS:
        return not match.battle.rematch
    return not match.record and (match.over or (match.deadline() or now + 1) <= now)


def set_aside(code: str, now: float) -> None:
    """An upgrade may yet mend a battle that cannot be played, but no hero waits for ever."""
    stuck = Battle.objects.filter(code=code, finished=False)
    if not stuck.filter(started__gt=now - FORGOTTEN_SECONDS).update(next_check=now + RETRY_SECONDS):
        finisher.abandon(code)


def abandon_forgotten(match: Match) -> None:
    code = match.battle.code
    if not (match.mode.kept and Hero.objects.filter(battle_code=code, died=None).exists()):
        finisher.abandon(code)


@asynccontextmanager
async def faults_contained(code: str, now: float) -> AsyncIterator[None]:
    """One battle's fault must not stop the clocks of the others."""
    try:
        yield
    except Error:
        raise
    except Exception:
        logger.exception("Battle %s cannot go on. End it in the admin.", code)
        await in_db_thread(set_aside, code, now)


def pulse(*, restarted: bool) -> tuple[float, bool, list[str]]:
    """The time, whether an outage has just ended, and the battles that are due a look."""
    now, outage = heartbeat.beat_now(restarted=restarted)
    return now, outage, due(now)


def check_watched() -> bool:
    """Show who has left each watched battle, and say whether any needs more than that."""
    watched, now = list(LIVE_BATTLES.values()), timekeeper.now()
    for live in watched:
        live.notice_absences()
    return any(needs_attention(live, now) for live in watched)


async def sweep(*, restarted: bool = False) -> None:
    now, outage, codes = await in_db_thread(pulse, restarted=restarted)
    if outage:
        limits.forget_counts()
    overdue = []
    for code in codes:
        async with faults_contained(code, now):
            overdue.append(await live_battle(code))
    for live in list(LIVE_BATTLES.values()):
        if outage or is_ahead(live.match, now):
            live.audience.tell_time(live.audience.everyone())
        if outage or needs_attention(live, now):
            async with faults_contained(live.code, now):
                await rewind(live)
                await live.call_time()
    for live in overdue:
        if now - live.match.last_pick > FORGOTTEN_SECONDS and not live.match.deadline():
            await in_db_thread(abandon_forgotten, live.match)
    if overdue:
        looks = {live.id: next_look(live.match, now) for live in overdue}
        await in_db_thread(transaction.atomic(sql.postpone_checks), looks)


async def roll_call() -> None:
    """Also closes sockets whose revocation this process never heard of."""
    held = [socket for player, some in sockets.BY_PLAYER.items() if player for socket in some]
    for start in range(0, len(held), AT_A_TIME):
        some = held[start : start + AT_A_TIME]
        lost = await in_db_thread(presence.roll_call, [(s.player, s.session_key) for s in some])
        for socket in some:
            if (socket.player, socket.session_key) in lost:
                socket.hang_up(sockets.RELOAD)


async def run() -> None:
    restarted, nights = not settings.REDIS_URL, False
    for tick in count(1):
        try:
            if check_watched() or nights or not heartbeat.is_healthy() or tick % PULSE_TICKS == 0:
                await sweep(restarted=restarted)
                restarted = False
                nights = await in_db_thread(director.advance_all, timekeeper.now())
            if tick % (presence.ROLL_CALL.seconds // TICK_SECONDS) == 0:
                await roll_call()
                await in_db_thread(once.forget_old)
            if tick % GATE_TICKS == 0:
                await gate.catch_up()
            if tick % DELETION_TICKS == 0:
                await in_db_thread(deleting.resume)
        except Error as error:
            logger.error("The sweeper cannot use the database: %s", error)
        except Exception:
            logger.exception("The sweeper failed")
        await asyncio.sleep(TICK_SECONDS)
