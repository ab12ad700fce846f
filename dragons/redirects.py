"""Sending the browser to another page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect


def go_to(request: HttpRequest, path: str) -> HttpResponse:
    """htmx would follow a plain redirect, and swap the whole page into a panel."""
    return HttpResponseClientRedirect(path) if getattr(request, "htmx", None) else redirect(path)
