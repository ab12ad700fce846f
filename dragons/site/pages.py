"""Django's pages as an ASGI application. They run in pools of threads that never wait for the loop.

A pool keeps its threads and their database connections, where Django's own ASGI handler would
open a thread and a connection for each request.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from typing import Any, cast
from urllib.parse import unquote_to_bytes

from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.core.handlers.base import BaseHandler
from django.core.signals import request_started
from django.http import HttpResponse

from battles.live import heartbeat
from dragons.site import bodies
from dragons.web.limits import FORM_BYTES
from dragons.web.threads import PAGE_THREADS, in_thread

SLOW_THREADS = 2

_slow_pages = ThreadPoolExecutor(SLOW_THREADS, "slow-page")
_handler = BaseHandler()
_handler.load_middleware()


async def application(scope: Any, receive: Any, send: Any) -> None:
    response = await _answer(scope, receive)
    cookies = (("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values())
    headers = [(k.encode(), v.encode("latin1")) for k, v in (*response.items(), *cookies)]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})


async def _answer(scope: Any, receive: Any) -> HttpResponse:
    try:
        request = ASGIRequest(scope, body := BytesIO())
    except ValueError:
        return _plain("The request's headers are malformed.", 400)
    room, more = bodies.allowance(request.META.get("HTTP_COOKIE", "")), True
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            return _plain("The request was cut short.", 400)
        body.write(message.get("body", b""))
        if body.tell() > room:
            return _plain(bodies.too_large(room), 413)
        more = message.get("more_body", False)
    if request.path == "/healthz":
        return _health()
    request.META["CONTENT_LENGTH"] = str(body.tell())  # A chunked request names none.
    body.seek(0)
    if _is_slow(request, body.getvalue()):
        return await asyncio.wrap_future(_slow_pages.submit(_respond, request))
    return await in_thread(PAGE_THREADS, partial(_respond, request))


def _is_slow(request: ASGIRequest, body: bytes) -> bool:
    """An upload, or any form with a password, whose hash is slow by design."""
    if request.content_type == "multipart/form-data" or len(body) > FORM_BYTES:
        return True
    return b"password" in unquote_to_bytes(body)


def _respond(request: ASGIRequest) -> HttpResponse:
    """The whole response: a file is read here, and not on the event loop."""
    request_started.send(ASGIHandler, scope=request.scope)
    response = cast(HttpResponse, _handler.get_response(request))
    try:
        if not response.streaming:
            return response
        content = response.getvalue()
        whole = HttpResponse(content, status=response.status_code, headers=response.headers)
        whole.cookies = response.cookies
        return whole
    finally:
        response.close()


def _health() -> HttpResponse:
    """It needs no thread, so it answers even while they all wait for the database."""
    if heartbeat.is_healthy():
        return _plain("ok", 200)
    return _plain("The game cannot store anything now. Its log says why.", 503)


def _plain(text: str, status: int) -> HttpResponse:
    return HttpResponse(text, "text/plain", status, headers={"Cache-Control": "no-store"})
