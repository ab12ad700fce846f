"""How large a request may be. Only an editor's needs more than a small form.

This is asked on the event loop, before the body arrives. So an editor is known by a signed cookie
that the admin's pages hand out, and not by a session, which is in the database.
"""

from contextlib import suppress
from datetime import timedelta

from django.core import signing
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.urls import reverse

from dragons.site.middleware import Handler
from dragons.web.limits import FORM_BYTES, UPLOAD_BYTES

COOKIE = "dragons_editor"
LASTS = timedelta(days=7)


def allowance(cookie_header: str) -> int:
    if token := parse_cookie(cookie_header).get(COOKIE):
        with suppress(signing.BadSignature):
            signing.loads(token, salt=COOKIE, max_age=LASTS)
            return UPLOAD_BYTES
    return FORM_BYTES


def too_large(allowed: int) -> str:
    if allowed == UPLOAD_BYTES:
        return f"A request is at most {UPLOAD_BYTES >> 20} MB."
    return f"A form is at most {FORM_BYTES >> 10} kB. An editor can reload the page to send more."


def let_editors_upload(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response, admin = get_response(request), reverse("admin:index")
        if request.path.startswith(admin) and response.status_code < 400 and request.user.is_staff:
            token, secure = signing.dumps(request.user.pk, salt=COOKIE), request.is_secure()
            response.set_cookie(
                COOKIE, token, LASTS, path=admin, secure=secure, httponly=True, samesite="Lax"
            )
        return response

    return middleware
