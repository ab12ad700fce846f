"""What every page shares: its scheme, refusals as messages, and no caching of what is personal."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from dragons.limits import is_proxy
from dragons.rules.refusal import Refused
from dragons.site.views import refusal

Handler = Callable[[HttpRequest], HttpResponse]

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


class GameMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if "Cache-Control" not in response:
            # So that Back and Forward fetch a whole, current page.
            add_never_cache_headers(response)
        if request.session.accessed and response.status_code < 400 and request.session.session_key:
            # A guest's year starts again with each month in which they play.
            month = f"{timezone.now():%Y-%m}"
            if request.session.get("month") != month and not request.session.is_empty():
                request.session["month"] = month
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database failed a %s request: %s", request.method, error)
            error = Refused("The game cannot reach its records. Try again soon.", status=503)
        return refusal(request, error) if isinstance(error, Refused) else None
