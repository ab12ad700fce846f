"""The ASGI application: Django's pages, the sockets, and the work that runs beside them."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dragons.site.settings")
pages = get_wsgi_application()

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402
from twisted.internet import reactor  # noqa: E402

from battles.live import sweeper  # noqa: E402
from battles.urls import socket_patterns  # noqa: E402
from dragons import relay  # noqa: E402
from dragons.site.prepare import open_world  # noqa: E402

PAGE_THREADS = 8


def start() -> None:
    relay.start()
    relay.spawn(sweeper.run())


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await send({"type": "lifespan.shutdown.complete"})


# In a thread, since some servers import this on their event loop, where the ORM will not run.
with ThreadPoolExecutor(1) as _opener:
    claim = _opener.submit(open_world).result()
# Daphne sends no lifespan events, and other servers never run its reactor.
reactor.callWhenRunning(lambda: asyncio.get_event_loop().call_soon(start))

application = ProtocolTypeRouter(
    {
        # The views are synchronous. A pool keeps its threads and their database connections,
        # where Django's ASGI handler would open a thread and a connection for each request.
        "http": WSGIMiddleware(pages, workers=PAGE_THREADS),  # type: ignore[arg-type]
        "websocket": CookieMiddleware(URLRouter(socket_patterns)),
        "lifespan": lifespan,
    }
)
