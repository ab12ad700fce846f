"""The buttons of a live page. Its socket carries their presses, which spares each a request."""

import logging
from collections.abc import Callable
from contextlib import nullcontext
from copy import copy
from functools import lru_cache
from typing import Any, TypeVar

from django.core.exceptions import SuspiciousOperation
from django.db import InterfaceError, OperationalError, transaction
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import ResolverMatch, resolve
from django.views.decorators.http import require_POST

from dragons.rules.refusal import Refused
from dragons.web import once
from dragons.web.fragments import event, refusal_toast, toast
from dragons.web.refusals import BROKEN, MISSING, UNREACHABLE

View = TypeVar("View", bound=Callable[..., HttpResponse])

logger = logging.getLogger(__name__)


@lru_cache(maxsize=4096)
def view_at(path: str) -> ResolverMatch:
    return resolve(path)


def live_action(view: View) -> View:
    """Mark a view that answers with `acted`. On a socket it has no middleware, only its user."""
    vars(view)["live_action"] = True
    return require_POST(view)


def acted(request: HttpRequest, path: str, note: str = "") -> HttpResponse:
    """The answer to an action on the live page at this path. Its socket brings the rest."""
    return HttpResponse(toast(note)) if "HX-Request" in request.headers else redirect(path)


def answer(holder: HttpRequest, press: str) -> str:
    """Act on a press, which is a path and its fields, for whoever holds a socket."""
    try:
        return "".join((_act(holder, press), event("press:done")))
    except Refused as error:
        refused = error
    except (Http404, SuspiciousOperation):
        refused = MISSING
    except (OperationalError, InterfaceError) as error:
        logger.error("The database failed a press: %s", error)
        refused = UNREACHABLE
    except Exception:
        logger.exception("A press failed")
        refused = BROKEN
    return "".join((refusal_toast(refused), event("press:refused")))


def _act(holder: HttpRequest, press: str) -> str:
    path, _, fields = press.partition("?")
    if not getattr((found := view_at(path)).func, "live_action", False):
        raise Http404
    request: Any = copy(holder)
    request.method, request.POST = "POST", QueryDict(fields)
    request.headers = {"HX-Request": "true"}
    named = "intent" in request.POST
    with transaction.atomic() if named else nullcontext():
        if named and not once.is_new(f"{holder.user.pk} {press}"):
            return ""
        return str(found.func(request, **found.kwargs).text)
