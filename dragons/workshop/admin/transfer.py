"""Import and export in the admin."""

import io
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import ADDITION, CHANGE, LogEntry
from django.contrib.auth import get_permission_codename
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from dragons.catalog.limits import MAX_CHANGED
from dragons.catalog.models import Adventure
from dragons.catalog.models.pictures import picture_name
from dragons.catalog.tables import SHEETS, TABLES, Table
from dragons.web.redirects import go_to
from dragons.workshop import uploads
from dragons.workshop.admin import replaying
from dragons.workshop.sheets import exporting, gathering, importing, packs, reading
from dragons.workshop.sheets.sheet import Rejected, Sheet

SHOWN = 200


def require(request: HttpRequest, tables: Any, *actions: str) -> None:
    names = (get_permission_codename(a, table.model._meta) for table in tables for a in actions)
    if not request.user.has_perms([f"catalog.{name}" for name in names]):
        raise PermissionDenied


def _attachment(name: str, content: bytes) -> FileResponse:
    return FileResponse(io.BytesIO(content), as_attachment=True, filename=name)


def download(table: Table | None, extension: str, queryset: Any = None) -> FileResponse:
    """One table, or the whole catalog. More than one file comes in a ZIP."""
    only = None if queryset is None else set(queryset.values_list("pk", flat=True))
    rows = exporting.chosen([table] if table else TABLES.values(), only)
    files = exporting.files(rows, xlsx=extension == "xlsx")
    if len(files) > 1:
        return _attachment("catalog.zip", exporting.as_zip(files))
    return _attachment(f"{table.name if table else 'catalog'}.{extension}", *files.values())


def export(request: HttpRequest, name: str, extension: str) -> FileResponse:
    if name not in (*SHEETS, "catalog"):
        raise Http404("There is no such table.")
    table = SHEETS.get(name)
    require(request, [table] if table else TABLES.values(), "view")
    return download(table, extension)


def pack(request: HttpRequest, adventure_id: int) -> FileResponse:
    require(request, TABLES.values(), "view")
    name = picture_name(get_object_or_404(Adventure, pk=adventure_id).name) or "adventure"
    files = exporting.files(packs.rows_of(adventure_id))
    return _attachment(f"{name}.zip", exporting.as_zip(files))


@transaction.atomic
def _saved(request: HttpRequest, plan: importing.Plan) -> bool:
    if not plan.save():
        return False
    LogEntry.objects.bulk_create(
        LogEntry(
            user_id=request.user.pk or 0,
            content_type=ContentType.objects.get_for_model(change.row),
            object_id=change.row.pk,
            object_repr=change.row.name,
            action_flag=ADDITION if change.new else CHANGE,
            change_message=f"Imported: {change}",
        )
        for change in plan.changes
    )
    return True


def apply(request: HttpRequest, sheets: list[Sheet]) -> None:
    """With no preview."""
    while not _saved(request, importing.checked(sheets)):
        pass


def _applied(request: HttpRequest, sheets: list[Sheet]) -> tuple[importing.Plan, bool]:
    """Today's plan, and whether it is in place. It is saved only if it is the one previewed."""
    plan = importing.checked(sheets)
    if "apply" not in request.POST:
        return plan, False
    if not plan.changes:  # Such as on the second press of a double click.
        return plan, True
    if request.POST.get("previewed", plan.digest) != plan.digest:
        return plan, False
    return (plan, True) if _saved(request, plan) else _applied(request, sheets)


def upload(request: HttpRequest) -> HttpResponse:
    """Preview files, or apply them. The browser keeps them in between, so the server need not."""
    table = TABLES.get(request.GET.get("table", ""))
    require(request, [table] if table else TABLES.values(), "add", "change")
    context: dict[str, Any] = {"title": f"Import {table.name if table else 'the catalog'}"}
    if request.method == "POST":
        files: Any = ((file.name, file) for file in request.FILES.getlist("files"))
        try:
            sheets = packs.claiming_new_rows(
                gathering.read_all(files, table and SHEETS.get(table.name))
            )
            require(request, [sheet.table for sheet in sheets], "add", "change")
            clashes, taken = packs.clashes(sheets), request.POST.getlist("take")
            context |= {"clashes": clashes, "taken": taken}
            kept = [clash for clash in clashes if not {"all", clash.id} & {*taken}]
            plan, done = _applied(request, packs.without(sheets, kept))
            if done:
                messages.success(request, f"Imported: {request.POST.get('tally', plan.tally)}")
                replaying.after_edit(request, plan.before, plan.after)
                return _back_to(request, table)
            context |= {"plan": plan, "outdated": "apply" in request.POST}
        except Rejected as rejected:
            context |= {"faults": rejected.faults[:SHOWN], "more": len(rejected.faults[SHOWN:])}
    context |= {"table": table, "tables": SHEETS, "limits": reading.LIMITS, "most": MAX_CHANGED}
    context |= {"most_bytes": uploads.MAX_BYTES, "adventures": Adventure.objects.all()}
    return render(request, "workshop/import.html", admin.site.each_context(request) | context)


def _back_to(request: HttpRequest, table: Table | None) -> HttpResponse:
    page = f"catalog_{table.model._meta.model_name}_changelist" if table else "index"
    return go_to(request, reverse(f"admin:{page}"))
