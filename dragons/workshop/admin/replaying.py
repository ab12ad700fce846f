"""Playing the original dungeon again after an edit. The next page asks, so that no save waits."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from dragons.catalog import snapshot
from dragons.rules.content import Catalog
from dragons.rules.refusal import Refused
from dragons.workshop.lab import winnable

ASKING = """<span hx-get="{}" hx-trigger="load" hx-target="closest li" hx-swap="outerHTML">\
Playing the dungeon, to see that it can still be won…</span>"""


def after_edit(request: HttpRequest, before: Catalog, after: Catalog) -> None:
    if winnable.changes_original(before, after):
        messages.info(request, format_html(ASKING, reverse("workshop:replay")))


def verdict(request: HttpRequest) -> HttpResponse:
    try:
        warning = winnable.warning(snapshot.current())
    except Refused:
        warning = "The lab is busy, so the dungeon was not played to see that it can still be won."
    level, words = ("warning", warning) if warning else ("success", "The dungeon can still be won.")
    return HttpResponse(format_html('<li class="{}">{}</li>', level, words))
