"""Working behind a proxy, and naming in the log what a wrongly set one lacks."""

import logging
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

from dragons.site.middleware import Handler
from dragons.web.limits import is_proxy

NO_UPGRADE = (
    "A socket was asked for without the headers `Upgrade: websocket` and `Connection: upgrade`, "
    "so battles cannot be played. The proxy must pass on both: see docs/hosting.md."
)
OTHER_ORIGIN = "A page at %r was refused. If that address is yours, set DRAGONS_PUBLIC_URL to it."

logger = logging.getLogger(__name__)


def behind_https(get_response: Handler) -> Handler:
    """Take a proxy that does not name the scheme to mean HTTPS, or it would redirect for ever."""
    if not settings.SECURE_SSL_REDIRECT:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        meta, host = request.META, request.META.get("HTTP_HOST")
        proxied = host == settings.SECURE_SSL_HOST or is_proxy(meta["REMOTE_ADDR"])
        if proxied and "HTTP_X_FORWARDED_PROTO" not in meta:
            meta["HTTP_X_FORWARDED_PROTO"] = "https"
            # The host's own browser at 127.0.0.1 looks just like such a proxy.
            if host != settings.SECURE_SSL_HOST and meta.get("HTTP_ORIGIN") == f"http://{host}":
                meta["HTTP_ORIGIN"] = f"https://{host}"
        return get_response(request)

    return middleware


def explain_refusals(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/ws/"):
            logger.warning(NO_UPGRADE)
            return HttpResponse(NO_UPGRADE, "text/plain", status=400)
        response = get_response(request)
        if response.status_code == 403:
            own = f"{request.scheme}://{request.META.get('HTTP_HOST')}"
            _check_origin(request.headers.get("Origin", ""), own)
        return response

    return middleware


def check_upgrade(upgrade: str, connection: str) -> None:
    """Daphne refuses half a handshake by itself, in silence."""
    if upgrade.lower() == "websocket" and "upgrade" not in connection.lower():
        logger.warning(NO_UPGRADE)


def check_socket(scope: Any) -> None:
    sent = {name: value.decode("latin1") for name, value in scope["headers"]}
    host = sent.get(b"host")
    _check_origin(sent.get(b"origin", ""), f"http://{host}", f"https://{host}")


def _check_origin(origin: str, *own: str) -> None:
    if origin and origin not in (*own, settings.PUBLIC_URL):
        logger.warning(OTHER_ORIGIN, origin[:100])
