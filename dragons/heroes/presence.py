"""Who is online: anyone whose socket some process has vouched for lately."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone

from dragons.heroes.models import Player
from dragons.web.sockets import connected

ROLL_CALL = timedelta(seconds=20)
ONLINE = ROLL_CALL * 2.5


def lately() -> datetime:
    """Whoever was seen after this is online."""
    return timezone.now() - ONLINE


def online(since: datetime | None = None) -> QuerySet[Player]:
    return Player.objects.filter(seen__gt=since or lately(), is_active=True)


@receiver(connected)
def arrive(player: Player, **signal: Any) -> None:
    now = timezone.now()
    if player.seen is None or player.seen < now - ROLL_CALL:
        Player.objects.filter(pk=player.pk).update(seen=now)


def roll_call(holders: Collection[tuple[int, str]]) -> set[tuple[int, str]]:
    """Mark these (player, session key) as online, and give those who have lost their rights."""
    now = timezone.now()
    players = Player.objects.filter(pk__in={player for player, _ in holders}, is_active=True)
    players.update(seen=now)
    sessions = Session.objects.filter(pk__in={key for _, key in holders}, expire_date__gt=now)
    active, alive = (set(rows.values_list("pk", flat=True)) for rows in (players, sessions))
    return {(player, key) for player, key in holders if player not in active or key not in alive}
