"""The row that says when a server last ran, by which an outage costs no one their clock."""

import time

from django.db import Error, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Least

from battles import timekeeper
from battles.models import Battle, Heartbeat, LogRow
from battles.nights import director
from dragons.web import rows

OUTAGE_SECONDS = 5
HEALTHY_SECONDS = 10

_healthy_until = 0.0
_beats = rows.prepared(lambda: Heartbeat.objects.values_list("at", flat=True))
_unlocked_beats = rows.prepared(
    lambda: Heartbeat.objects.select_for_update(skip_locked=True).values_list("pk", flat=True)
)


def is_healthy() -> bool:
    """Whether the last heartbeat was stored, and lately. It is a write like any move's."""
    return time.monotonic() < _healthy_until


def beat_now(*, restarted: bool) -> tuple[float, bool]:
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


@transaction.atomic
def beat(now: float, *, restarted: bool = False) -> bool:
    """Note that a server runs. After an outage or a change of the time, clocks start afresh."""
    last = min(_beats(), key=lambda at: abs(now - at), default=None)
    if outage := restarted or last is None or abs(now - last) > OUTAGE_SECONDS:
        restart_clocks(Battle.objects.all(), now)
    if outage and last:
        director.make_up_for(last, now)
    # Replaced and not updated, so that no process waits for a row that another has locked.
    rows.delete(Heartbeat, _unlocked_beats())
    rows.create([Heartbeat(at=now)])
    return outage


@transaction.atomic
def restart_clocks(battles: QuerySet[Battle], now: float) -> None:
    """Give each a whole clock. Times that lie ahead, since the time was set back, become now."""
    running = battles.filter(finished=False, clock__gt=0)
    afresh = F("clock") + now
    running.update(
        reprieve=afresh, started=Least("started", now), next_check=Least("next_check", afresh)
    )
    LogRow.objects.filter(battle__in=running, at__gt=now).update(at=now)
