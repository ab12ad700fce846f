"""The Jinja environment in which the game's pages are rendered."""

from typing import Any

from jinja2 import Environment


def environment(**options: Any) -> Environment:
    return Environment(**options, trim_blocks=True, lstrip_blocks=True)
