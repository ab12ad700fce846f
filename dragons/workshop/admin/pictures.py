"""The host's own pictures: their list, and uploading one from a row's form."""

from itertools import chain, count
from typing import Any

from django import forms
from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh, reswap, retarget

from dragons.catalog.models import Picture
from dragons.catalog.models.base import art_path
from dragons.catalog.models.pictures import picture_name
from dragons.catalog.tables import PICTURED, PICTURES
from dragons.rules.content import Look
from dragons.workshop.admin import transfer
from dragons.workshop.admin.galleries import Gallery, picture, uploading
from dragons.workshop.admin.retiring import Retiring
from dragons.workshop.sheets import gathering
from dragons.workshop.sheets.sheet import Rejected


def _users(row: Picture) -> list[str]:
    found = (
        user for table in PICTURED.values() for user in table.model.objects.filter(art=row.art)
    )
    return [user.mention for user in found]


class PictureForm(forms.ModelForm[Picture]):
    def clean_name(self) -> str:
        if not (name := picture_name(self.cleaned_data["name"])):
            raise forms.ValidationError("A picture's name needs a letter or a digit.")
        return name


@admin.register(Picture)
class PictureAdmin(Retiring):
    form = PictureForm
    actions = ("retire", "restore")
    list_display = ("thumbnail", "name", "retired")
    list_display_links = ("name",)
    search_fields = ("name",)
    fields = ("name", "retired", "shown", "used_by")
    readonly_fields = ("shown", "used_by")

    @admin.display(description="")
    def thumbnail(self, row: Picture) -> str:
        return picture(Look(art_path("items", row.art, row)))

    @admin.display(description="as a figure and a backdrop")
    def shown(self, row: Picture) -> str:
        looks = (Look(art_path(group, row.art, row)) for group in ("creatures", "scenes"))
        return format_html_join(" ", "{}", ([picture(look)] for look in looks))

    def used_by(self, row: Picture) -> str:
        return ", ".join(_users(row)) or "nothing yet"

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect(f"{reverse('workshop:import')}?table={PICTURES.name}")

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= uploading(f"replaces={context['original'].pk}")
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Picture, form: Any, change: bool) -> None:
        was = Picture.objects.get(pk=obj.pk).art
        super().save_model(request, obj, form, change)
        for table in PICTURED.values():
            table.model.objects.filter(art=was).update(art=obj.art)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        *found, _ = super().get_deleted_objects(objs, request)
        return *found, [user for row in objs for user in _users(row)]


def _free_name(wanted: str, digest: str) -> str:
    """A phone gives every photo one name. The same picture again keeps the name that it has."""
    taken = dict(Picture.objects.values_list("name", "digest"))
    names = chain([wanted], (picture_name(f"{wanted[:45]}-{number}") for number in count(2)))
    return next(name for name in names if taken.get(name, digest) == digest)


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    """Import one picture, in the place of another or as the choice in a table's gallery."""
    replaces, table = request.GET.get("replaces", ""), PICTURED.get(request.GET.get("table", ""))
    transfer.require(request, [PICTURES], "add" if table else "change")
    if "upload" not in request.FILES or not (table or replaces.isdecimal()):
        raise Http404
    file: Any = request.FILES["upload"]
    try:
        sheet = gathering.picture(file.name, file.read())
        cells = sheet.rows[0]
        if table:
            cells["name"] = _free_name(cells["name"], cells["digest"])
        else:
            cells["name"] = get_object_or_404(Picture, pk=replaces).name
        transfer.apply(request, [sheet])
    except Rejected as rejected:
        return HttpResponse(format_html('<p class="errornote">{}</p>', rejected))
    if not table:
        return HttpResponseClientRefresh()
    gallery = Gallery(table, True).render("art", Picture(name=cells["name"]).art, {"id": "id_art"})
    return reswap(retarget(HttpResponse(gallery), ".gallery"), "outerHTML")
