"""Reaching the pages that players have open."""

from msgspec import Struct

from dragons.web.fragments import macro
from dragons.web.relay import Topic


class Notice(Struct):
    """HTML for every tab of one player, or for everyone who has the page at one path open."""

    html: str
    player: int = 0
    page: str = ""


class Revoked(Struct):
    """This player's sockets must prove again who they are."""

    player: int


NOTICES = Topic(Notice)
REVOCATIONS = Topic(Revoked)


def push(html: str, *, player: int = 0, page: str = "") -> None:
    NOTICES.tell(Notice(str.__str__(html), player, page))


def fire(event: str, *, player: int = 0, page: str = "") -> None:
    """Trigger an event on <body>, for elements with hx-trigger="EVENT from:body"."""
    push(macro("ui.html", "fire")(event), player=player, page=page)
