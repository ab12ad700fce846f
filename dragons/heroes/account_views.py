"""Signing in and out, keeping a name with a password, and leaving for good."""

from typing import Any, cast

from django.contrib import messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from dragons import limits
from dragons.heroes import accounts
from dragons.heroes.access import PlayerRequest, player_required
from dragons.heroes.models import Player
from dragons.heroes.names import as_typed
from dragons.rules.refusal import Refused


class SignInForm(AuthenticationForm):
    error_messages = {  # noqa: RUF012
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match. A guest has no password, "
        "and stays signed in only in the browser where they began.",
    }

    def clean(self) -> dict[str, Any]:
        address = limits.address_of(cast(HttpRequest, self.request))
        limits.SIGN_INS.spend(address)
        # Counted by address too, so that a stranger cannot lock a player out.
        limits.GUESSES.spend((address, as_typed(self.cleaned_data.get("username", ""))))
        return super().clean()


class AdminSignInForm(AdminAuthenticationForm, SignInForm):
    """The admin's own form, under the same limits."""


sign_in = LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm)


def sign_out(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, Player):
        return redirect("home")
    if request.method == "POST" and (not user.is_guest or "sure" in request.POST):
        logout(request)
        return redirect("home")
    return render(request, "accounts/sign_out.html")


@player_required
def account(request: PlayerRequest) -> HttpResponse:
    player = request.user
    form_class = SetPasswordForm if player.is_guest else PasswordChangeForm
    form = form_class(player, request.POST if request.method == "POST" else None)
    if form.is_bound:
        limits.GUESSES.spend(player.pk)
    if form.is_valid():
        form.save(commit=False).save(update_fields=["password"])
        update_session_auth_hash(request, player)
        messages.success(request, f"Password saved. Sign in anywhere as {player.name}.")
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


@require_POST
@player_required
def delete_account(request: PlayerRequest) -> HttpResponse:
    player = request.user
    if as_typed(request.POST.get("name", "")) != as_typed(player.name):
        raise Refused("To delete your account, type its name. Nothing was deleted.")
    accounts.delete(player)
    logout(request)  # Only now: a guest could not come back to try again.
    messages.success(request, "Your account and its heroes are deleted.")
    return redirect("home")
