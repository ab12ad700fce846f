"""Taking rows out of the game: retiring them, or deleting those that nothing uses."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.utils import NestedObjects
from django.db import router, transaction
from django.http import HttpRequest, HttpResponseRedirect

from dragons.catalog import snapshot, soundness
from dragons.catalog.models import Edition
from dragons.catalog.sheets.resource import describe
from dragons.catalog.tables import TABLE_OF


def _user(row: Any) -> str:
    row = getattr(row, "owner", row) if row._meta.app_label == "catalog" else row
    kind = str(row._meta.verbose_name)
    return (
        f"the {kind} “{row}”"
        if type(row) in TABLE_OF
        else f"players' {row._meta.verbose_name_plural}"
    )


def _in_an_edition(rows: Any) -> bool:
    """Its heroes can still find such a row. None gets deleted, so the last one has them all."""
    if (last := Edition.objects.values_list("pk", flat=True).last()) is None:
        return False
    frozen = snapshot.edition(last)
    tables = ((row.pk, getattr(frozen, TABLE_OF[type(row)].name)) for row in rows)
    return any(isinstance(table, dict) and pk in table for pk, table in tables)


class Retiring(admin.ModelAdmin[Any]):
    def _guarded(self, request: HttpRequest, view: Callable[[], Any]) -> Any:
        try:
            return view()
        except soundness.Unsound as unsound:
            for flaw in unsound.flaws:
                self.message_user(request, f"Nothing was changed. {flaw}", messages.ERROR)
            return HttpResponseRedirect(request.get_full_path())

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        respond = super().response_action
        return self._guarded(request, transaction.atomic(lambda: respond(request, *args, **kwargs)))

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        view = super().delete_view
        return self._guarded(request, lambda: view(request, *args, **kwargs))

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        with soundness.kept():
            super().delete_model(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        with soundness.kept():
            super().delete_queryset(request, queryset)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """What is in use is counted and not named: an editor sees nothing of any player."""
        collector = NestedObjects(using=router.db_for_write(self.model))
        collector.collect(objs)
        others = (row for model, rows in collector.model_objs.items() for row in rows)
        outside = [row for row in others if row._meta.app_label != self.opts.app_label]
        uses = Counter(map(_user, (*collector.protected, *outside)))
        if _in_an_edition(objs):
            uses["the daily dungeon"] = 1
        if uses:
            return [], {}, set(), [f"{use} × {n}" if n > 1 else use for use, n in uses.items()]
        return super().get_deleted_objects(objs, request)

    def _set_retired(self, request: HttpRequest, queryset: Any, retired: bool) -> None:
        rows = list(queryset.filter(retired=not retired))
        with soundness.kept():
            for row in rows:
                row.retired = retired
                row.save(update_fields=["retired"])
                self.log_change(request, row, describe("retired", not retired, retired))
        self.message_user(request, f"{len(rows)} {'retired' if retired else 'back in play'}.")

    @admin.action(description="Retire the selected rows", permissions=["change"])
    def retire(self, request: HttpRequest, queryset: Any) -> None:
        self._set_retired(request, queryset, True)

    @admin.action(description="Bring the selected rows back", permissions=["change"])
    def restore(self, request: HttpRequest, queryset: Any) -> None:
        self._set_retired(request, queryset, False)
