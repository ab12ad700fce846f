"""The one place where a refusal becomes a message."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django_htmx.http import reswap, retarget

from dragons.rules.refusal import Cause, Refused
from dragons.web.fragments import macro
from dragons.web.redirects import current_page

# Each cause's status, and the title of its page.
ANSWERS: dict[Cause, tuple[int, str]] = {
    "rules": (409, "Not just now"),
    "malformed": (400, "That made no sense"),
    "forbidden": (403, "Not just now"),
    "missing": (404, "Nothing lives here"),
    "flood": (429, "Slow down"),
    "outage": (503, "Not just now"),
    "fault": (500, "Not just now"),
}
UNREACHABLE = Refused("The game cannot reach its records. Try again soon.", cause="outage")
MISSING = Refused("There is no such place, or no longer.", cause="missing")
BROKEN = Refused(
    "Something broke on our side. Your heroes and battles are as you left them.", cause="fault"
)


def refusal(request: HttpRequest, refused: Refused) -> HttpResponse:
    """A message on the page that the player has open, or failing that a page of its own."""
    status, title = ANSWERS[refused.cause]
    if request.headers.get("HX-Request"):
        toast = macro("ui.html", "toast")(refused.message, refused.link, refused.label)
        return reswap(retarget(HttpResponse(toast, status=status), "#toasts"), "innerHTML")
    context = {"refused": refused, "title": title}
    if refused.cause in ("outage", "fault") or not hasattr(request, "user"):
        # Without the request, so that the page asks nothing of the database.
        return HttpResponse(render_to_string("refused.html", context), status=status)
    if (
        request.method == "POST"
        and refused.cause in ("rules", "flood")
        and (page := current_page(request))
    ):
        messages.warning(request, refused.message, extra_tags=f"{refused.link} {refused.label}")
        return redirect(page)
    return render(request, "refused.html", context, status=status)
