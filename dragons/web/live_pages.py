"""Pages that their socket keeps true. An action only says that a player's pages have changed.

A live page is a function that draws it as named parts. The same function answers the page's
request and its socket, which is sent the parts that differ from those it has.
"""

import asyncio
import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from markupsafe import Markup
from msgspec import Struct

from dragons.web import live_actions
from dragons.web.fragments import fragment, macro
from dragons.web.relay import Topic, spawn
from dragons.web.sockets import BY_PLAYER, RELOAD, UNWELCOME, PageSocket
from dragons.web.threads import in_db_thread, in_page_thread

RETRY_SECONDS = 1

logger = logging.getLogger(__name__)


@dataclass(kw_only=True)
class Drawing:
    name: str  # Drawings of one name differ only within their parts.
    path: str
    title: str
    context: Mapping[str, Any]
    layout: str = ""  # A template that arranges `parts`. Without one, they follow each other.
    parts: dict[str, Markup] = field(default_factory=dict)

    def draw(self, *templates: str) -> "Drawing":
        """Add a part for each template, whose one element has an id."""
        context = {**self.context, "path": self.path}
        self.parts |= {template: fragment(template, context) for template in templates}
        return self

    def inside(self) -> Markup:
        if self.layout:
            return fragment(self.layout, {**self.context, "parts": self.parts})
        return Markup().join(self.parts.values())

    def around(self, inside: Markup) -> Markup:
        return macro("ui.html", "live")(self.name, self.path, self.title, inside)


def live_page(
    template: str,
) -> Callable[[Callable[..., Drawing | str]], Callable[..., HttpResponse]]:
    """Make a view of a function that gives a drawing, or the path of a page to show instead."""

    def decorate(draw: Callable[..., Drawing | str]) -> Callable[..., HttpResponse]:
        @wraps(draw)
        def view(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            if isinstance(drawing := draw(request, **kwargs), str):
                return redirect(drawing)
            whole = {"title": drawing.title, "live": drawing.around(drawing.inside())}
            return render(request, template, {**drawing.context, **whole, "path": drawing.path})

        vars(view)["draw"] = draw
        return view

    return decorate


class Redraw(Struct):
    player: int


REDRAWS = Topic(Redraw)


def redraw(player_id: int) -> None:
    REDRAWS.tell(Redraw(player_id))


@REDRAWS.listen
def _redraw(message: Redraw) -> None:
    for socket in BY_PLAYER.get(message.player, ()):
        if isinstance(socket, LivePageSocket):
            socket.redraw()


class LivePageSocket(PageSocket):
    """The page says which drawing it has. It sends "go PATH" for another, and "do PATH?FIELDS"."""

    name: str | None = None
    stale = drawing = acting = False

    async def opened(self) -> None:
        await super().opened()
        self.path, self.name = self.scope["path"].removeprefix("/ws"), self.query.get("drawn")
        self.parts: dict[str, Markup] = {}
        self.answers: list[str] = []  # To presses. They follow the drawing that shows the result.
        if self.name is not None:
            self.stale = self.drawing = True
            await self._catch_up()  # Before any order that the page has been holding.

    async def heard(self, text: str) -> None:
        if self.name is not None and text.startswith("go /"):
            self.path = text.removeprefix("go ")
            self.redraw()
        elif self.name is not None and text.startswith("do /"):
            self.acting = True
            answer = await in_page_thread(live_actions.answer, self.request, text[3:])
            self.answers.append(answer)
            self.acting = False
            self.redraw()
        else:
            await super().heard(text)

    def redraw(self) -> None:
        self.stale = self.open and self.name is not None
        if self.stale and not (self.drawing or self.acting):
            self.drawing = True
            spawn(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            while self.stale and self.open:
                self.stale, answers, self.answers = False, "".join(self.answers), []
                try:
                    await self.show(*await in_db_thread(self._draw, self.path))
                except Error as error:
                    logger.error("The database failed a page: %s", error)
                    self.stale = True
                    await asyncio.sleep(RETRY_SECONDS)
                self.push(answers)
        except Http404:
            self.hang_up(RELOAD)  # On which the page reloads, and is told what is wrong.
        except Exception:
            logger.exception("A page could not be drawn")
            self.hang_up(UNWELCOME)
        finally:
            self.drawing = False

    def _draw(self, path: str) -> tuple[Drawing, str]:
        found = live_actions.view_at(path)
        if not (draw := getattr(found.func, "draw", None)):
            raise Http404
        drawing = draw(self.request, **found.kwargs)
        return self._draw(drawing) if isinstance(drawing, str) else (drawing, self.frame(drawing))

    def frame(self, drawing: Drawing) -> str:
        if drawing.name != self.name:
            return str.__str__(drawing.around(drawing.inside()))
        return "".join(html for name, html in drawing.parts.items() if self.parts.get(name) != html)

    async def show(self, drawing: Drawing, frame: str) -> None:
        self.name, self.parts = drawing.name, drawing.parts
        if not self.stale:  # Or the page has asked for another path since.
            self.path = drawing.path
        self.push(frame)
