"""Keeping each process's copy of the host's settings true, and strangers out of a private world."""

from threading import Lock
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from msgspec import Struct

from dragons.heroes.access import turn_away
from dragons.heroes.models import Gate
from dragons.rules.refusal import Refused
from dragons.web import privacy, sockets
from dragons.web.refusals import refusal
from dragons.web.relay import Topic, spawn
from dragons.web.threads import in_db_thread

_reading = Lock()  # So that an older reading never replaces a newer one.


class GateChanged(Struct):
    pass


CHANGES = Topic(GateChanged)


def reread() -> None:
    with _reading:
        privacy.adopt(Gate.world())


async def catch_up() -> None:
    """Read the settings again, and send away the strangers whom they no longer allow."""
    await in_db_thread(reread)
    await sockets.send_away_strangers(sockets.BY_PLAYER.get(0, ()))


@receiver(post_save, sender=Gate)
def _saved(**signal: Any) -> None:
    transaction.on_commit(reread)
    CHANGES.tell(GateChanged())


@CHANGES.listen
def _changed(message: GateChanged) -> None:
    spawn(catch_up())


class KeepStrangersOut(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        found = request.resolver_match
        if found is None or privacy.is_for_anyone(found) or request.user.is_authenticated:
            return None
        try:
            return None if privacy.shows_strangers(found) else turn_away(request)
        except Refused as refused:
            return refusal(request, refused)
