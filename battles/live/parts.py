"""HTML in parts, so that a frame carries only the smallest that have changed.

A part is one element with an id. If it holds others, it is a tuple: its own HTML, with a `SLOT`
where each goes, and then those parts.
"""

from collections.abc import Collection
from functools import lru_cache
from itertools import compress
from operator import ne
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
    filled = (f"{html(inner)}{after}" for inner, after in zip(whole[1:], rest, strict=True))
    return "".join((first, *filled))


def changes(old: Collection[Part], new: Collection[Part]) -> str:
    """What a page that has the ones must swap in to have the others. It may have none."""
    if not old:
        return "".join(map(html, new))
    # Joined and never added, since adding a template's `Markup` would escape what came before it.
    changed = compress(zip(old, new, strict=True), map(ne, old, new))
    return "".join(
        [now if isinstance(now, str) else _changes_within(was, now) for was, now in changed]
    )


@lru_cache(maxsize=2048)
def _changes_within(old: Part, new: tuple[Any, ...]) -> str:
    """Every viewer of a battle asks the same of its plates."""
    return changes(old, new) if isinstance(old, tuple) and old[0] == new[0] else html(new)
