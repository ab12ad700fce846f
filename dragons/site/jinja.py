"""The Jinja environment in which the game's pages are rendered."""

from collections.abc import Callable, MutableMapping
from functools import cache, lru_cache
from typing import Any

from django.contrib.messages import get_messages
from django.templatetags.static import static
from django_htmx.jinja import htmx_script
from jinja2 import Environment
from markupsafe import Markup

from battles import timekeeper
from battles.arena.unfinished import unfinished
from dragons import RELEASE
from dragons.catalog.views import art_url
from dragons.heroes.cookies import banned_player, waiting_guests
from dragons.rules.combat import words
from dragons.rules.combat.endings import listed, tell
from dragons.rules.combat.fight import WAIT
from dragons.rules.content import Look
from dragons.rules.heroes.hero import MOST_CARRIED, look_of
from dragons.rules.heroes.levels import points
from dragons.web import privacy
from dragons.web.links import absolute, battle_url, qr_code, url
from dragons.web.redirects import and_back


@cache
def icon(name: str) -> Markup:
    sprite = static("icons.svg")
    return Markup('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>').format(
        sprite, name
    )


@cache
def styles(*names: str) -> Markup:
    tag = Markup('<link rel="stylesheet" href="{}">')
    return Markup().join(tag.format(static(f"css/{name}.css")) for name in names)


@cache
def scripts(*names: str) -> Markup:
    tag = Markup('<script src="{}" defer></script>')
    return Markup().join(tag.format(static(f"js/{name}.js")) for name in names)


@lru_cache(maxsize=4096)
def number(value: float) -> str:
    """With thousands marked, and at most two decimals."""
    digits = f"{value:,}" if isinstance(value, int) else f"{value:,.2f}".rstrip("0").rstrip(".")
    return digits.replace("-", "−")


def remembered(macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """For a macro that depends on nothing but its arguments, and keeps meeting the same ones."""
    return lru_cache(maxsize=8192, typed=True)(macro)


class FlatEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own chain of maps is walked at every render and every import."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    env = FlatEnvironment(**options, trim_blocks=True, lstrip_blocks=True)
    env.globals.update(
        GAME=privacy.GAME,
        Look=Look,
        MOST_CARRIED=MOST_CARRIED,
        RELEASE=RELEASE,
        WAIT=WAIT,
        absolute=absolute,
        and_back=and_back,
        art_url=art_url,
        banned_player=banned_player,
        battle_time=timekeeper.now,
        battle_url=battle_url,
        get_messages=get_messages,
        htmx_script=htmx_script,
        icon=icon,
        listed=listed,
        look_of=look_of,
        number=number,
        qr_code=qr_code,
        remembered=remembered,
        scripts=scripts,
        static=cache(static),
        styles=styles,
        tell=tell,
        unfinished=unfinished,
        url=url,
        words=words,
        world=privacy.world,
        waiting_guests=waiting_guests,
    )
    env.filters.update(points=points)
    return env
