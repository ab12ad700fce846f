"""Reaching the pages that players have open."""

from msgspec import Struct

from dragons.web.fragments import macro
from dragons.web.relay import Topic


class Notice(Struct):
    """HTML for every tab of one player."""

    html: str
    player: int


class Revoked(Struct):
    """This player's sockets must prove again who they are."""

    player: int


NOTICES = Topic(Notice)
REVOCATIONS = Topic(Revoked)


def push(html: str, *, player: int) -> None:
    NOTICES.tell(Notice(str.__str__(html), player))


def fire(event: str, *, player: int) -> None:
    """Trigger an event on <body>, for elements with hx-trigger="EVENT from:body"."""
    push(macro("ui.html", "fire")(event), player=player)
