"""HTML in parts, so that a frame carries only the smallest that have changed.

A part is one element with an id. If it holds others, it is a tuple: its own HTML, with a `SLOT`
where each goes, and then those parts.
"""

from functools import lru_cache
from typing import Any, TypeAlias

from dragons.web.fragments import macro

Part: TypeAlias = str | tuple[Any, ...]

SLOT = "<slot>"  # Escaped text cannot contain it.
TEMPLATE = "battles/parts.html"


@lru_cache(maxsize=8192)
def part(name: str, *values: Any) -> str:
    """A macro depends on nothing but its values, and battles keep meeting the same ones."""
    return str.__str__(macro(TEMPLATE, name)(*values))


def html(whole: Part) -> str:
    if isinstance(whole, str):
        return whole
    first, *rest = whole[0].split(SLOT)
    filled = (html(inner) + after for inner, after in zip(whole[1:], rest, strict=True))
    return "".join((first, *filled))


def changes(old: Part | None, new: Part) -> str:
    """What a page that has the one must swap in to have the other, given that they differ."""
    return new if isinstance(new, str) else _changes_within(old, new)


@lru_cache(maxsize=2048)
def _changes_within(old: Part | None, new: tuple[Any, ...]) -> str:
    """Every viewer of a battle asks the same of its plates."""
    if not isinstance(old, tuple) or old[0] != new[0]:
        return html(new)
    return "".join([changes(was, now) for was, now in zip(old, new, strict=True) if was != now])
