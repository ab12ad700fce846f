"""Taking rows out of the game: retiring them, or deleting those that nothing uses."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.db.models import CASCADE
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.text import capfirst

from dragons.catalog import snapshot, soundness
from dragons.catalog.draft import Draft
from dragons.catalog.limits import MAX_CHANGED
from dragons.catalog.models import Revision
from dragons.catalog.tables import TABLE_OF
from dragons.heroes.models import Hero
from dragons.workshop.admin import replaying
from dragons.workshop.lab import winnable
from dragons.workshop.sheets.saving import describe
from world import playtests

PLAYERS = "players' heroes, or the rooms that they have found"  # An editor sees nothing of them.


def _referring(model: Any, rows: list[Any]) -> Iterator[tuple[Any, bool]]:
    """The rows of each model that refer to these, and whether they would be deleted with them."""
    for relation in model._meta.get_fields(include_hidden=True):
        if relation.auto_created and relation.is_relation:
            found = relation.related_model.objects.filter(**{f"{relation.field.name}__in": rows})
            yield found, relation.on_delete is CASCADE


class Consequences(NamedTuple):
    """Of deleting some rows."""

    doomed: list[Any]  # The catalog's rows that go.
    playtests: set[Hero]  # Those that use one of them, and so end.
    obstacles: list[str]


def _consequences(model: Any, rows: list[Any]) -> Consequences:
    doomed, users = _reach(model, rows, playtests.holdings())
    testers = {user for user in users if isinstance(user, Hero)}
    others = (user for user in users if user not in doomed and user not in testers)
    words = (user if isinstance(user, str) else user.mention for user in others)
    return Consequences(doomed, testers, list(dict.fromkeys(words)))


def _reach(model: Any, rows: list[Any], tested: dict[Any, Hero]) -> tuple[list[Any], list[Any]]:
    """The rows that would go, and all that uses one of them: a row, a playtest's hero, or words."""
    doomed = list(rows)
    uses: list[Any] = []
    for found, cascades in _referring(model, rows):
        if found.model._meta.app_label != model._meta.app_label:
            uses += [tested.get(row, PLAYERS) for row in found[: len(tested) + 1]]
        elif not cascades:
            uses += found if found.model in TABLE_OF else _owners(found)
        elif found.model in TABLE_OF and found:
            more, more_uses = _reach(found.model, list(found), tested)
            doomed, uses = doomed + more, uses + more_uses
    return doomed, uses


def _owners(slots: Any) -> Any:
    owner = slots.model._meta.get_field("owner").related_model
    return owner.objects.filter(pk__in=slots.values("owner")).only("name")


class Retiring(admin.ModelAdmin[Any]):
    def _guarded(self, request: HttpRequest, view: Callable[[], HttpResponse]) -> HttpResponse:
        if request.method == "POST":
            soundness.stored_flaws()  # Worked out before the write lock is taken.
        try:
            return view()
        except soundness.Unsound as unsound:
            for flaw in unsound.flaws:
                self.message_user(request, f"Nothing was changed. {flaw}", messages.ERROR)
            return HttpResponseRedirect(request.get_full_path())

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        view = super().changelist_view
        if "post" in request.POST:  # A confirmed deletion, which is logged before it is judged.
            view = transaction.atomic(view)
        return self._guarded(request, lambda: view(request, extra_context))

    def response_action(
        self, request: HttpRequest, queryset: Any, *args: Any, **kwargs: Any
    ) -> Any:
        # No action needs the rows' lists, and loading them would prolong the write lock.
        return super().response_action(request, queryset.prefetch_related(None), *args, **kwargs)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        view = super().delete_view
        return self._guarded(request, lambda: view(request, *args, **kwargs))

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        with soundness.checked_transaction():
            playtests.discard(_consequences(self.model, [obj]).playtests)
            super().delete_model(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        with soundness.checked_transaction():
            playtests.discard(_consequences(self.model, list(queryset)).playtests)
            super().delete_queryset(request, queryset)

    def _selected(self, rows: Any) -> list[Any]:
        if len(found := list(rows[: MAX_CHANGED + 1])) > MAX_CHANGED:
            message = f"Select at most {MAX_CHANGED} rows at a time."
            raise soundness.Unsound([soundness.Flaw(TABLE_OF[self.model].name, "", message)])
        return found

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        doomed, testers, obstacles = _consequences(self.model, self._selected(objs))
        counts = Counter(type(row) for row in doomed)
        admins = map(self.admin_site.get_model_admin, counts)
        return (
            [f"{capfirst(row._meta.verbose_name)}: {row}" for row in doomed]
            + ["An editor's playtest"] * len(testers),
            {model._meta.verbose_name_plural: count for model, count in counts.items()},
            {each.opts.verbose_name for each in admins if not each.has_delete_permission(request)},
            obstacles,
        )

    def _set_retired(self, request: Any, queryset: Any, retired: bool) -> None:
        rows = self._selected(queryset.filter(retired=not retired))
        draft = Draft()
        for row in rows:
            draft.rows[TABLE_OF[self.model].name][row.pk].retired = retired
        today, typed = snapshot.current(), soundness.check(soundness.stored_flaws(), draft)
        if unwinnable := list(winnable.flaws(today, typed)):
            raise soundness.Unsound(unwinnable)
        with soundness.checked_transaction(draft):
            self.model.objects.filter(pk__in=[row.pk for row in rows]).update(retired=retired)
            Revision.bump()
            message = describe("retired", not retired, retired)
            LogEntry.objects.log_actions(request.user.pk, rows, CHANGE, message)
        self.message_user(request, f"{len(rows)} {'retired' if retired else 'back in play'}.")
        replaying.after_edit(request, today, typed)

    @admin.action(description="Retire the selected rows", permissions=["change"])
    def retire(self, request: HttpRequest, queryset: Any) -> None:
        self._set_retired(request, queryset, True)

    @admin.action(description="Bring the selected rows back", permissions=["change"])
    def restore(self, request: HttpRequest, queryset: Any) -> None:
        self._set_retired(request, queryset, False)
