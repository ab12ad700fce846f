"""The one place where a refusal becomes a message."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django_htmx.http import reswap, retarget

from dragons.fragments import macro
from dragons.redirects import place_of
from dragons.rules.refusal import Refused

TITLES = {400: "That made no sense", 404: "Nothing lives here", 429: "Slow down"}
SERVER_FAULT = 500
NOT_JUST_NOW = (409, 429)
UNREACHABLE = Refused("The game cannot reach its records. Try again soon.", status=503)


def refusal(request: HttpRequest, refused: Refused) -> HttpResponse:
    """A message on the page that the player has open, or failing that a page of its own."""
    if request.headers.get("HX-Request"):
        toast = macro("ui.html", "toast")(refused.message, refused.link, refused.label)
        return reswap(retarget(HttpResponse(toast, status=refused.status), "#toasts"), "innerHTML")
    context = {"refused": refused, "title": TITLES.get(refused.status, "Not just now")}
    if refused.status >= SERVER_FAULT or not hasattr(request, "user"):
        # Without the request, so that the page asks nothing of the database.
        return HttpResponse(render_to_string("refused.html", context), status=refused.status)
    if request.method == "POST" and refused.status in NOT_JUST_NOW and (page := place_of(request)):
        messages.warning(request, refused.message, extra_tags=f"{refused.link} {refused.label}")
        return redirect(page)
    return render(request, "refused.html", context, status=refused.status)
