"""HTML in parts, so that a frame carries only the smallest that have changed.

A part is one element with an id. If it holds others, it is a tuple: its own HTML, with a `SLOT`
where each goes, and then the HTML of each.
"""

from collections.abc import Collection
from functools import lru_cache
from itertools import chain, compress
from operator import add, ne
from typing import Any, TypeAlias

from dragons.web.fragments import macro

Part: TypeAlias = str | tuple[str, ...]

SLOT = "<slot>"  # Escaped text cannot contain it.
TEMPLATE = "battles/parts.html"


@lru_cache(maxsize=32768)
def part(name: str, *values: Any) -> str:
    """A macro depends on nothing but its values, and battles keep meeting the same ones."""
    return str.__str__(macro(TEMPLATE, name)(*values))


def html(whole: Part) -> str:
    if isinstance(whole, str):
        return whole
    first, *rest = whole[0].split(SLOT)
    filled = (f"{inner}{after}" for inner, after in zip(whole[1:], rest, strict=True))
    return "".join((first, *filled))


def within(shell: str, *parts: Part) -> Part:
    """A part that holds these. It takes in their shells, so that any change is one step down."""
    first, *rest = shell.split(SLOT)
    shells = (each[0] if isinstance(each, tuple) else SLOT for each in parts)
    held = (each[1:] if isinstance(each, tuple) else (each,) for each in parts)
    return first + "".join(map(add, shells, rest)), *chain.from_iterable(held)


def changes(old: Collection[Part], new: Collection[Part]) -> str:
    """What a page that has the ones must swap in to have the others. It may have none."""
    if not old:
        return "".join(map(html, new))
    # Joined and never added, since adding a template's `Markup` would escape what came before it.
    found: list[str] = []
    for was, now in compress(zip(old, new, strict=True), map(ne, old, new)):
        if isinstance(now, str):
            found.append(now)
        elif isinstance(was, tuple) and was[0] == now[0]:
            found += compress(now, map(ne, was, now))
        else:
            found.append(html(now))
    return "".join(found)
