"""What every page shares: refusals as messages, and no caching of what is personal."""

import logging
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from dragons.rules.refusal import Refused
from dragons.web.refusals import UNREACHABLE, refusal

Handler = Callable[[HttpRequest], HttpResponse]

logger = logging.getLogger(__name__)


class GameMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if "Cache-Control" not in response:
            # So that Back and Forward fetch a whole, current page.
            add_never_cache_headers(response)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database failed a %s request: %s", request.method, error)
            error = UNREACHABLE
        return refusal(request, error) if isinstance(error, Refused) else None
