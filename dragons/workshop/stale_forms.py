"""An admin in which a form that has been open for a while overwrites nothing.

Each field carries the value that it was opened with. One that the editor left alone keeps whatever
is stored by now, and one that two people changed comes back with the other's value in its error.
"""

import json
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.apps import AdminConfig
from django.http import HttpRequest


class Opened(forms.HiddenInput):
    """The value that a field was opened with. As JSON, so that an empty list is posted too."""

    def format_value(self, value: Any) -> str:
        return json.dumps(value, default=str)

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        try:
            return json.loads(data.get(name, ""))
        except ValueError:
            return None


class MergingForm(forms.ModelForm[Any]):
    def __init__(self, data: Any = None, *args: Any, instance: Any = None, **options: Any) -> None:
        stored = instance is not None and not instance._state.adding
        if stored and data is not None:
            instance.refresh_from_db(from_queryset=type(instance).objects.select_for_update())
        super().__init__(data, *args, **options | {"instance": instance})
        # An entry of a list, which someone else has deleted.
        self.gone = not stored and bool(self.data.get(self.add_prefix("id")))
        self.empty_permitted |= self.gone
        for name, field in self.fields.items():
            carried = self.add_initial_prefix(name) in self.data if self.is_bound else stored
            if carried and not field.disabled:
                field.show_hidden_initial, field.hidden_widget = True, Opened

    def has_changed(self) -> bool:
        return bool({*self.changed_data} - {"id"}) if self.gone else super().has_changed()

    def _changed_by_others(self, field: forms.BoundField) -> bool:
        opened = Opened().value_from_datadict(self.data, self.files, field.html_initial_name)
        stored = json.loads(Opened().format_value(field.field.prepare_value(field.initial)))
        return field.field.hidden_widget is Opened and opened != stored

    def full_clean(self) -> None:
        if not self.is_bound:
            return super().full_clean()
        stale = [] if self.gone else list(filter(self._changed_by_others, self))
        untouched = [field for field in stale if field.name not in self.changed_data]
        for field in untouched:
            field.field.disabled = True  # Such a field is cleaned from what is stored.
        super().full_clean()
        for field in untouched:
            field.field.disabled = False
        if self.gone and self.has_changed():
            self._refuse(None, "Someone else has removed or replaced this. Reload the page.")
        deleting = self.cleaned_data.get("DELETE")
        for field in stale:
            if deleting or (
                field not in untouched and field.field.has_changed(field.initial, field.data)
            ):
                self._contest(field)
        return None

    def _contest(self, field: forms.BoundField) -> None:
        self._refuse(
            field.name,
            f"Someone else changed this to “{_in_words(field)}” after you opened the page. "
            "Nothing was saved. Save again to overrule them.",
        )
        stored = Opened().format_value(field.field.prepare_value(field.initial))
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data[field.html_initial_name] = stored

    def _refuse(self, name: str | None, message: str) -> None:
        self.add_error(name, message)
        self.cleaned_data.pop("DELETE", None)  # A formset ignores the errors of what it deletes.


def _in_words(field: forms.BoundField) -> str:
    value = field.initial
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(field.field.to_python(value))


def _merging(form: Any) -> Any:
    return type(form.__name__, (MergingForm, form), {})


class MergingAdmin(admin.ModelAdmin[Any]):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.form = _merging(self.form)

    def get_inline_instances(self, request: HttpRequest, obj: Any = None) -> Any:
        inlines = super().get_inline_instances(request, obj)
        for inline in inlines:
            inline.form = _merging(inline.form)
        return inlines


class MergingSite(admin.AdminSite):
    def register(self, model_or_iterable: Any, admin_class: Any = None, **options: Any) -> None:
        base = admin_class or admin.ModelAdmin
        merging = type(base.__name__, (MergingAdmin, base), {"__module__": base.__module__})
        super().register(model_or_iterable, merging, **options)


class Admin(AdminConfig):
    default_site = "dragons.workshop.stale_forms.MergingSite"
