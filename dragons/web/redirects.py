"""Sending the browser to another page, and back to where it was."""

from urllib.parse import urlsplit, urlunsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect


def go_to(request: HttpRequest, path: str) -> HttpResponse:
    """htmx would follow a plain redirect, and swap the whole page into a panel."""
    return HttpResponseClientRedirect(path) if getattr(request, "htmx", None) else redirect(path)


def current_page(request: HttpRequest) -> str:
    """The page that the player has open, or has asked for."""
    if request.method in ("GET", "HEAD") and "HX-Request" not in request.headers:
        return request.get_full_path()
    page = request.headers.get("HX-Current-URL") or request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(page, request.get_host()):
        return ""
    parts = urlsplit(page)
    return urlunsplit(("", "", "/" + parts.path.lstrip("/\\"), parts.query, ""))


def next_page(request: HttpRequest) -> str:
    """Where the player was going when they were sent to this page."""
    path = request.GET.get("next", "")
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""


def and_back(request: HttpRequest, name: str) -> str:
    """The address of a page that, once done with, leads back to where the player is."""
    back = next(filter(_worth_returning_to, (current_page(request), next_page(request))), "")
    return reverse(name, query={"next": back} if back else None)


def _worth_returning_to(page: str) -> bool:
    path = page.partition("?")[0]
    return path not in ("", reverse("home")) and not path.startswith(reverse("sign-in"))
