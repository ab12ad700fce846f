"""Rendering one macro of a template, for the fragments that go out over sockets."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, cast

from django.template import engines
from django.template.backends.jinja2 import Jinja2
from markupsafe import Markup

from dragons.rules.refusal import Refused


@cache
def macro(template: str, name: str) -> Callable[..., Markup]:
    module = cast(Jinja2, engines["jinja2"]).env.get_template(template).module
    return cast(Callable[..., Markup], getattr(module, name))


def fragment(template: str, context: Mapping[str, Any]) -> Markup:
    return Markup(cast(Jinja2, engines["jinja2"]).env.get_template(template).render(context))


def toast(message: str, link: str = "", label: str = "") -> str:
    """A message for a socket to show on whatever page is open. With none, the last one goes."""
    return macro("ui.html", "pushed_toast")(message, link, label)


def refusal_toast(refused: Refused) -> str:
    return toast(refused.message, refused.link, refused.label)


@cache
def event(name: str) -> str:
    """Fires on <body> as it arrives, for elements with hx-trigger="NAME from:body"."""
    return macro("ui.html", "fire")(name)
