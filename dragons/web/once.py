"""One intent, one action: a form that arrives twice acts once, and is answered alike.

A form names its intent in a field: `csrf_input` brings one, and presses.js adds one for htmx.
"""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.template.backends.utils import csrf_input
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.functional import SimpleLazyObject
from django.utils.html import format_html

from dragons.rules.refusal import Refused
from dragons.web import rows
from dragons.web.models import Intent
from dragons.web.refusals import UNREACHABLE, refusal

KEPT = timedelta(hours=1)
PATIENCE = timedelta(seconds=5)  # How long a repeat waits for the first to be answered.
LEADS_ON = ("Location", "HX-Redirect")
IN_DOUBT = "The server was cut short, and cannot tell if that went through. Look before you retry."

Handler = Callable[[HttpRequest], HttpResponse]


def form_fields(request: HttpRequest) -> dict[str, Any]:
    """A context processor, so that no form can be written without an intent."""
    fields = '{}<input type="hidden" name="intent" value="{}">'
    return {
        "csrf_input": SimpleLazyObject(
            lambda: format_html(fields, csrf_input(request), secrets.token_hex(16))
        )
    }


def act_once(get_response: Handler) -> Handler:
    """Goes outside the session and CSRF middleware: joining's answer is the cookies they set."""

    def middleware(request: HttpRequest) -> HttpResponse:
        form = request.content_type == "application/x-www-form-urlencoded"
        if request.method != "POST" or not form or "intent" not in request.POST:
            return get_response(request)
        key = salted_hmac("intent", request.path.encode() + request.body, algorithm="sha256")
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
        intent = Intent(key=key.hexdigest(), browser=browser)
        try:
            first = _claim(intent)
        except Error:
            return refusal(request, UNREACHABLE)
        if first:
            return _repeat(request, first, browser)
        response = get_response(request)
        with suppress(Error):  # What was done must be answered all the same.
            _settle(request, intent, response)
        return response

    return middleware


def _claim(intent: Intent) -> Intent | None:
    """Store the intent. If it was there first, give that once it is answered or overdue."""
    while True:
        if rows.create([intent], "ON CONFLICT DO NOTHING"):
            return None
        while first := Intent.objects.filter(pk=intent.pk).first():
            if first.answer or not timedelta() <= timezone.now() - first.at < PATIENCE:
                return first
            time.sleep(0.05)


def _settle(request: HttpRequest, intent: Intent, response: HttpResponse) -> None:
    """Keep the answer. After a refusal, or a form shown again, nothing was done."""
    headers = {name: response[name] for name in LEADS_ON if name in response}
    if headers or (response.status_code < 400 and "HX-Request" in request.headers):
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        rows.change(intent, answer={"headers": headers, "cookies": cookies})
    else:
        intent.delete()


def _repeat(request: HttpRequest, first: Intent, browser: str) -> HttpResponse:
    if not first.answer:
        return refusal(request, Refused(IN_DOUBT))
    # An action that led nowhere changed the page that it came from, which now looks again.
    headers = first.answer["headers"] or {"HX-Trigger": "reconnected"}
    response = HttpResponse(status=302 if "Location" in headers else 204, headers=headers)
    for cookie in first.answer["cookies"]:
        response.cookies.load(cookie)
    renewed = response.cookies.get(settings.CSRF_COOKIE_NAME)
    if browser not in (first.browser, renewed and renewed.value):
        return refusal(request, Refused("That form came from another browser.", cause="forbidden"))
    return response


def is_new(press: str) -> bool:
    """For a press on a socket. It is noted in the action's transaction, so it is never in doubt."""
    intent = Intent(key=sha256(press.encode(errors="replace")).hexdigest())
    return bool(rows.create([intent], "ON CONFLICT DO NOTHING"))


def forget_old() -> None:
    Intent.objects.filter(at__lt=timezone.now() - KEPT).delete()
