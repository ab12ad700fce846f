"""Duplicating a row: the add form, filled in from the row and its lists."""

from typing import Any

from django.contrib import admin
from django.forms.models import model_to_dict
from django.http import HttpRequest
from django.shortcuts import get_object_or_404


class Copying(admin.ModelAdmin[Any]):
    def _original(self, request: HttpRequest) -> Any:
        pk = request.GET.get("copy", "")
        wanted = request.method == "GET" and pk.isdecimal() and len(pk) < 19
        return get_object_or_404(self.model, pk=pk) if wanted else None

    def get_changeform_initial_data(self, request: HttpRequest) -> Any:
        if original := self._original(request):
            return self.copy_of(original)
        return super().get_changeform_initial_data(request)

    def copy_of(self, original: Any) -> dict[str, Any]:
        return model_to_dict(original, exclude=["id"]) | {"name": f"{original} (copy)"}

    def get_formset_kwargs(self, request: HttpRequest, obj: Any, inline: Any, prefix: str) -> Any:
        options = super().get_formset_kwargs(request, obj, inline, prefix)
        if obj.pk is None and (original := self._original(request)):
            options["initial"] = inline.copies(original)
        return options

    def get_formsets_with_inlines(self, request: HttpRequest, obj: Any = None) -> Any:
        for formset, inline in super().get_formsets_with_inlines(request, obj):
            if obj is None and (original := self._original(request)):
                formset.extra = len(inline.copies(original)) + 1
            yield formset, inline
