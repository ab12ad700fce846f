"""What the admin does for every table of the catalog."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.text import capfirst

from dragons.catalog import snapshot, soundness
from dragons.catalog.draft import Draft
from dragons.catalog.models import Revision
from dragons.catalog.models.base import Local
from dragons.catalog.tables import TABLE_OF
from dragons.rules.content import Catalog
from dragons.rules.refusal import Refused
from dragons.workshop.admin import inlines, lab, replaying, transfer
from dragons.workshop.admin.copying import Copying
from dragons.workshop.admin.forms import RowForm, without_delete_link
from dragons.workshop.admin.galleries import Gallery, icons, picture
from dragons.workshop.admin.retiring import Retiring
from dragons.workshop.lab import winnable

LOOK = ("art", "icon", "colour", "accent")
PROSE = ("text", "premise", "blurb", "failure", "ending")
UPLOADS = "catalog.add_picture"
TRY = "_try"  # Posted with a form to simulate its values and save nothing.
PLAYTEST = "_playtest"  # Posted with a form to save it, and play from its row.


@dataclass
class MustBePlayed(Exception):
    """Raised from a form's transaction, which rolls back while an adventure is played."""

    typed: Catalog

    def flaws(self, today: Catalog) -> tuple[soundness.Flaw, ...]:
        """A busy lab is one too, so that the form comes back as it was typed."""
        try:
            return tuple(winnable.flaws(today, self.typed))
        except Refused as busy:
            why = f"An adventure has to be played before this is saved. {busy}"
            return (soundness.Flaw("adventures", "", why),)


class CatalogAdmin(Copying, Retiring):
    form = RowForm
    actions = ("retire", "restore", "export_csv", "export_xlsx")
    columns: tuple[str, ...] = ()
    filters: tuple[str, ...] = ()
    # Fields to set apart under a heading. Those not named here or in LOOK are "Numbers".
    sections: ClassVar[dict[str, tuple[str, ...]]] = {}

    @admin.display(description="")
    def thumbnail(self, row: Any) -> str:
        return picture(row.look) if row.look else ""

    @admin.display(description="in play", boolean=True, ordering="-retired")
    def in_play(self, row: Any) -> bool:
        return bool(row.in_play)

    def get_list_display(self, request: HttpRequest) -> Any:
        return (*["thumbnail"] * hasattr(self.model, "look"), "name", *self.columns, "in_play")

    def get_list_display_links(self, request: HttpRequest, list_display: Any) -> Any:
        return ("name",)

    def get_list_select_related(self, request: HttpRequest) -> Any:
        return [field.name for field in TABLE_OF[self.model].relations]

    def get_search_fields(self, request: HttpRequest) -> Any:
        return [name for name in ("name", *PROSE) if name in TABLE_OF[self.model].columns]

    def get_list_filter(self, request: HttpRequest) -> Any:
        return (*["adventure"] * issubclass(self.model, Local), *self.filters, "retired")

    def get_inlines(self, request: HttpRequest, obj: Any) -> Any:
        return (*self.inlines, *inlines.for_lists(TABLE_OF[self.model].name))

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        left = [field.name for field in TABLE_OF[self.model].fields]

        def take(names: Any) -> list[str]:
            taken = [name for name in names if name in left]
            left[:] = [name for name in left if name not in taken]
            return taken

        top, look = take(("name", "adventure", *PROSE, "retired")), take(LOOK)
        sections = {title: take(names) for title, names in self.sections.items()}
        groups = [(None, top), ("Look", look), ("Numbers", left), *sections.items()]
        return [
            (title, {"fields": names, "classes": ["numbers"] * (title not in (None, "Look"))})
            for title, names in groups
            if names
        ]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "art":
            options["widget"] = Gallery(TABLE_OF[self.model], request.user.has_perm(UPLOADS))
        elif db_field.name == "icon":
            options |= {"widget": forms.RadioSelect({"class": "picker icons"}), "choices": icons()}
        elif db_field.name in PROSE and (db_field.max_length or 0) > 200:
            options["widget"] = forms.Textarea({"rows": 3, "class": "vLargeTextField"})
        elif db_field.name in LOOK and not db_field.choices:
            options["widget"] = forms.ColorInput
        field = super().formfield_for_dbfield(db_field, request, **options)
        return without_delete_link(field) if db_field.is_relation else field

    # A form is saved before it is judged, because only then is the catalog that it makes known.
    # An exception rolls it back: to show the form again with its flaws, or to go to the lab.

    def changeform_view(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        view = self.post_form if request.method == "POST" else super().changeform_view
        return view(request, *args, **kwargs)

    def post_form(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        view = super().changeform_view
        soundness.stored_flaws()  # Worked out before the write lock is taken.
        request.today = snapshot.current()
        try:
            with transaction.atomic():
                Revision.lock()
                return view(request, *args, **kwargs)
        except lab.Experiment as experiment:
            return self.try_out(request, experiment)
        except soundness.Unsound as unsound:
            request.flaws = tuple(unsound.flaws)
            return view(request, *args, **kwargs)
        except MustBePlayed as edit:
            request.flaws = edit.flaws(request.today)
            return self.post_form(request, *args, **kwargs)

    def try_out(self, request: HttpRequest, experiment: lab.Experiment) -> HttpResponse:
        return lab.try_out(request, experiment)

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, *args, **kwargs)
        form.flaws = getattr(request, "flaws", ())
        return form

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        form.known_flaws = soundness.stored_flaws()
        super().save_model(request, obj, form, change)

    def save_related(self, request: Any, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        typed = soundness.check(form.known_flaws, Draft())
        if TRY in request.POST:
            table, row = TABLE_OF[self.model].name, form.instance
            seconds = lab.THOROUGH if request.POST[TRY] == "longer" else lab.QUICK
            raise lab.Experiment(table, row.pk, request.today, self.on_trial(typed, row), seconds)
        if not hasattr(request, "flaws") and winnable.affected(request.today, typed):
            raise MustBePlayed(typed)
        if PLAYTEST not in request.POST:  # Its next page is the game's.
            replaying.after_edit(request, request.today, typed)

    def on_trial(self, catalog: Catalog, row: Any) -> Catalog:
        """The catalog under which a row is tried."""
        return catalog

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if TRY in request.POST:
            return lab.refusal(request, list(_errors(context)))
        return super().render_change_form(request, context, *args, **kwargs)

    def back_to(self, adventure: Any) -> HttpResponseRedirect:
        return HttpResponseRedirect(reverse("admin:catalog_adventure_change", args=[adventure.pk]))

    def response_post_save_add(self, request: HttpRequest, obj: Any) -> HttpResponseRedirect:
        """A row that was added from an adventure's page leads back there."""
        if "adventure" in request.GET and getattr(obj, "adventure", None):
            return self.back_to(obj.adventure)
        return super().response_post_save_add(request, obj)

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        if add:
            return super().construct_change_message(request, form, formsets, add)
        return ", ".join([*form.differences(), *_list_changes(formsets or ())]) or "No change."

    @admin.action(description="Export the selected rows as CSV", permissions=["view"])
    def export_csv(self, request: HttpRequest, queryset: Any) -> Any:
        return transfer.download(TABLE_OF[self.model], "csv", queryset)

    @admin.action(description="Export the selected rows as XLSX", permissions=["view"])
    def export_xlsx(self, request: HttpRequest, queryset: Any) -> Any:
        return transfer.download(TABLE_OF[self.model], "xlsx", queryset)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        context = {
            "table": TABLE_OF[self.model].name,
            "title": capfirst(self.opts.verbose_name_plural),
        }
        return super().changelist_view(request, context)


def _list_changes(formsets: Any) -> Iterator[str]:
    for formset in formsets:
        yield from (f"added {slot}" for slot in formset.new_objects)
        yield from (f"changed an entry to {slot}" for slot, _ in formset.changed_objects)
        yield from (f"removed {slot}" for slot in formset.deleted_objects)


def _errors(context: dict[str, Any]) -> Iterator[str]:
    entries = (form for inline in context["inline_admin_formsets"] for form in inline.formset)
    for form in (context["adminform"].form, *entries):
        yield from form.non_field_errors()
        yield from (f"{field.label}: {error}" for field in form for error in field.errors)
