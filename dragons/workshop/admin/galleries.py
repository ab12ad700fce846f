"""Choosing a picture or an icon by its looks."""

from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from dragons.catalog.models import Picture
from dragons.catalog.models.base import art_path, shipped
from dragons.catalog.models.effects import ICONS
from dragons.catalog.tables import Table
from dragons.catalog.views import art_url
from dragons.rules.content import Look
from dragons.workshop import uploads


def picture(look: Look) -> str:
    return format_html('<img class="picture" src="{}" alt="" loading="lazy">', art_url(look))


def icons() -> list[tuple[str, str]]:
    symbol = '<svg class="picture" aria-hidden="true"><use href="{0}#{1}"/></svg>{1}'
    return [(name, format_html(symbol, static("icons.svg"), name)) for name in ICONS]


def uploading(query: str) -> dict[str, Any]:
    """The context of `workshop/upload.html`."""
    address = f"{reverse('workshop:upload')}?{query}"
    return {"uploading": address, "limits": uploads.LIMITS, "most": uploads.MAX_BYTES}


class Gallery(forms.RadioSelect):
    """Every picture that a row can have. The page's script paints them in the row's colours."""

    def __init__(self, table: Table, may_upload: bool) -> None:
        super().__init__({"class": f"picker {table.model.art_group}"})
        self.table, self.may_upload = table, may_upload

    def _offered(self, chosen: str) -> list[tuple[str, str]]:
        group = self.table.model.art_group
        own = (each for each in Picture.objects.order_by("id"))
        offered: list[tuple[str, Picture | None]] = [(art, None) for art in shipped(group)]
        offered += [(each.art, each) for each in own if not each.retired or each.art == chosen]
        return [("", "none: the icon")] * self.table.model._meta.get_field("art").blank + [
            (art, format_html("{}{}", picture(Look(art_path(group, art, up))), art.split("/")[-1]))
            for art, up in offered
        ]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        self.choices = self._offered(value)
        context = {"radios": super().render(name, value, attrs, renderer)}
        offer = uploading(f"table={self.table.name}") if self.may_upload else {}
        return render_to_string("workshop/gallery.html", context | offer)
