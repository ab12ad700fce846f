"""Links within the game, and those to give to someone else or to another device."""

from functools import lru_cache

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse
from markupsafe import Markup

THIS_MACHINE = ("localhost", "127.0.0.1", "0.0.0.0", "[::1]")


@lru_cache(maxsize=16384)
def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def battle_url(name: str, code: str) -> str:
    """`url` remembers its answers, and every battle's code is new."""
    return url(name, "CODE").replace("CODE", code)


def code_in(page: str) -> str:
    """The code in the path of a challenge, a game night or a television."""
    return page.split("/")[2]


def absolute(request: HttpRequest, path: str) -> str:
    """A host who plays on their own machine must not send out 127.0.0.1."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    name, port = split_domain_port(request.get_host())
    if name in THIS_MACHINE and settings.LAN_ADDRESS:
        return f"http://{settings.LAN_ADDRESS}:{port or 80}{path}"
    return request.build_absolute_uri(path)


def qr_code(link: str) -> Markup:
    # A fixed mask, since trying all eight would be most of a page's time.
    code = segno.make(link, micro=False, error="l", mask=0)
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=2))
