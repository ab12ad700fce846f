"""Reaching the pages that players have open."""

from msgspec import Struct

from dragons.web.fragments import event, toast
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


def tell(player: int, message: str, link: str = "", label: str = "") -> None:
    push(toast(message, link, label), player=player)


def fire(name: str, *, player: int) -> None:
    push(event(name), player=player)


def revoke(player: int) -> None:
    REVOCATIONS.tell(Revoked(player))
