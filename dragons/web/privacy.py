"""What a stranger may see. In a private world that is no page or socket, unless its view says so.

A socket is open to whoever may see its page.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.urls import Resolver404, ResolverMatch, resolve

V = TypeVar("V", bound=Callable[..., Any])
Way = Literal["", "invitation", "member's link"]  # How a newcomer came.

GAME = "Warriors and Dragons"
OPEN, BY_INVITATION, CLOSED = "open", "invitation", "closed"


class World(NamedTuple):
    """The host's settings, as `heroes.models.Gate` stores them."""

    name: str = GAME
    welcome: str = ""
    entry: str = OPEN
    links_let_in: bool = False

    @property
    def private(self) -> bool:
        return self.entry != OPEN

    def admits(self, way: Way) -> bool:
        invited = way == "invitation" or (way == "member's link" and self.links_let_in)
        return self.entry == OPEN or (self.entry == BY_INVITATION and invited)


_world = World()


def world() -> World:
    """It costs no query: `heroes.gate` keeps it true."""
    return _world


def adopt(stored: World) -> None:
    global _world
    _world = stored


def public(view: V) -> V:
    """For a view that shows nothing of the players, nor of the host's uploads."""
    vars(view)["public"] = True
    return view


def secret_link(holds: Callable[..., bool]) -> Callable[[V], V]:
    """For a page whose address is a secret. `holds` takes the view's arguments, and checks it."""

    def mark(view: V) -> V:
        vars(view)["secret_holds"] = holds
        return public(view)

    return mark


def members_link(is_open: Callable[..., bool]) -> Callable[[V], V]:
    """For a page that a player sends to a friend, who may join there if the host allows it.

    `is_open` takes the view's arguments, and says whether that link still invites anyone.
    """

    def mark(view: V) -> V:
        vars(view)["link_is_open"] = is_open
        return view

    return mark


def way_in(found: ResolverMatch | None) -> Way:
    return "member's link" if found and hasattr(found.func, "link_is_open") else ""


def is_for_anyone(found: ResolverMatch) -> bool:
    """The admin has a sign-in of its own before every page."""
    return not _world.private or hasattr(found.func, "public") or found.app_name == "admin"


def shows_strangers(found: ResolverMatch) -> bool:
    """It may query."""
    if is_for_anyone(found):
        return True
    return _world.admits(way_in(found)) and bool(vars(found.func)["link_is_open"](**found.kwargs))


def shuts_out(page: str) -> bool:
    """Whether a stranger may not have the socket of the page at this path."""
    try:
        return not shows_strangers(resolve(page))
    except Resolver404:
        return _world.private


def shows_uploads(request: HttpRequest) -> bool:
    """In a private world, a stranger gets one only for a page that a link has let them into."""
    if not _world.private or request.user.is_authenticated:
        return True
    try:
        found = resolve(urlsplit(request.headers.get("Referer", "")).path)
    except (Resolver404, ValueError):
        return False
    if holds := getattr(found.func, "secret_holds", None):
        return bool(holds(**found.kwargs))
    return not is_for_anyone(found) and shows_strangers(found)
