"""The page behind the link that a world with no admin prints."""

from typing import Any

from django import forms
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.forms import BaseUserCreationForm, SetPasswordForm
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from dragons.heroes import invitations
from dragons.heroes.models import Player
from dragons.web import privacy


class NewAdminForm(BaseUserCreationForm[Player]):
    class Meta:
        model = Player
        fields = ("name",)


@privacy.public
@sensitive_post_parameters()
def first_admin(request: HttpRequest, code: str) -> HttpResponse:
    """A host who has begun to play keeps that account. An admin needs a password."""
    offer, player = invitations.find(code, makes_admin=True), request.user
    data = request.POST if request.method == "POST" else None
    form: Any
    if not isinstance(player, Player):
        form = NewAdminForm(data)
        form.request = request  # For the way to sign in, if the name is taken.
    else:
        form = SetPasswordForm(player, data) if player.is_guest else forms.Form(data)
    if not form.is_valid():
        return render(request, "accounts/first_admin.html", {"form": form})
    admin: Any = form.save(commit=False) if form.fields else player
    admin.is_staff = admin.is_superuser = True
    with transaction.atomic():
        invitations.use(offer)
        admin.save(update_fields=["password", "is_staff", "is_superuser"] if admin.pk else None)
    if player.is_authenticated:
        update_session_auth_hash(request, admin)
    else:
        login(request, admin)
    return redirect("admin:index")
