"""The world's settings and its invitations in the admin."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AdminRadioSelect
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from dragons.heroes.models import Gate, Invitation
from dragons.web import privacy
from dragons.web.links import absolute, qr_code


class GateForm(forms.ModelForm[Gate]):
    class Meta:
        widgets = {  # noqa: RUF012
            "welcome": forms.TextInput({"class": "vLargeTextField"}),
            "entry": AdminRadioSelect({"class": "radiolist"}),
        }


@admin.register(Gate)
class GateAdmin(admin.ModelAdmin[Gate]):
    """One row, so its list is its form."""

    form = GateForm
    fieldsets = (
        (None, {"fields": ("name", "welcome")}),
        ("Sign-ups", {"fields": ("entry", "links_let_in")}),
    )

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        if gate := Gate.objects.first():
            return redirect("admin:heroes_gate_change", gate.pk)
        return redirect("admin:heroes_gate_add")

    def render_change_form(self, request: HttpRequest, context: Any, **options: Any) -> Any:  # type: ignore[override]
        context |= {"title": "Name and sign-ups", "subtitle": None}
        context |= {"show_save_and_add_another": False, "show_save_and_continue": False}
        return super().render_change_form(request, context, **options)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request) and not Gate.objects.exists()

    def has_delete_permission(self, request: HttpRequest, obj: Gate | None = None) -> bool:
        return False


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin[Invitation]):
    fields = ("note", "uses", "last_day", "revoked")
    list_display = ("__str__", "used", "uses", "last_day", "state")
    ordering = ("-id",)
    actions = ("revoke",)
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).filter(makes_admin=False)

    def get_fields(self, request: HttpRequest, obj: Invitation | None = None) -> Any:
        return self.fields if obj else self.fields[:-1]

    def state(self, invitation: Invitation) -> str:
        return invitation.fault or "can be used"

    def render_change_form(self, request: HttpRequest, context: Any, **options: Any) -> Any:  # type: ignore[override]
        if (invitation := options["obj"]) and not invitation.fault:
            link = absolute(request, invitation.get_absolute_url())
            context |= {"link": link, "code": qr_code(link)}
        context["entry"] = privacy.world().entry
        return super().render_change_form(request, context, **options)

    def response_add(self, request: HttpRequest, obj: Invitation, *args: Any) -> HttpResponse:
        """Its link is what the host came for."""
        if "_save" in request.POST:
            return redirect("admin:heroes_invitation_change", obj.pk)
        return super().response_add(request, obj, *args)

    @admin.action(description="Revoke the selected invitations", permissions=["change"])
    def revoke(self, request: HttpRequest, queryset: Any) -> None:
        for invitation in queryset:
            self.log_change(request, invitation, "Revoked.")
        count = queryset.update(revoked=True)
        self.message_user(request, f"{count} revoked. Those who have joined stay.")
