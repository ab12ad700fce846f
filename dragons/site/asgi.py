"""The ASGI application: Django's pages, the sockets, and the work that runs beside them."""

import asyncio
import atexit
import logging
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import django
from django.db import Error

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dragons.site.settings")
django.setup()

from channels.routing import URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402
from twisted.internet import reactor  # noqa: E402

from battles import tidying  # noqa: E402
from battles.live import sweeper  # noqa: E402
from battles.urls import socket_patterns  # noqa: E402
from dragons.site import daily_backups, pages, proxies  # noqa: E402
from dragons.site.prepare import open_world  # noqa: E402
from dragons.web import attendance, relay  # noqa: E402

TRY_LATER = 4503  # A close code after which the page reconnects.

logger = logging.getLogger(__name__)
_sockets = CookieMiddleware(URLRouter(socket_patterns))


def start() -> None:
    relay.start()
    relay.spawn(sweeper.run())
    relay.spawn(attendance.run())
    relay.spawn(tidying.run())
    threading.Thread(target=daily_backups.run, name="backups", daemon=True).start()


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    proxies.check_socket(scope)
    try:
        await _sockets(scope, receive, send)
    except Error as error:
        logger.error("The database failed a socket: %s", error)
        await send({"type": "websocket.close", "code": TRY_LATER})


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await send({"type": "lifespan.shutdown.complete"})


# In a thread, since some servers import this on their event loop, where the ORM will not run.
with ThreadPoolExecutor(1) as _opener:
    atexit.register(_opener.submit(open_world).result().close)
# Daphne sends no lifespan events, and other servers never run its reactor.
reactor.callWhenRunning(lambda: asyncio.get_event_loop().call_soon(start))


async def application(scope: Any, receive: Any, send: Any) -> None:
    handle = {"http": pages.application, "websocket": sockets, "lifespan": lifespan}[scope["type"]]
    # The game is always at the root. Daphne would take a client's word for where it is.
    await handle(scope | {"root_path": ""}, receive, send)
