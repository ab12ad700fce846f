"""Signing in, with a password or a private link, and signing out."""

from typing import Any, cast

from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import logout
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, RedirectURLMixin
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from dragons.heroes import cookies, private_links
from dragons.heroes.models import Player
from dragons.heroes.names import as_typed
from dragons.web import limits


def _banned(player: Player) -> ValidationError:
    return ValidationError(f"The host has banned {player} from this game.")


class SignInForm(AuthenticationForm):
    error_messages = {  # noqa: RUF012
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match. A guest has no password, "
        "and signs in with their private link.",
    }

    def clean(self) -> dict[str, Any]:
        address = limits.address_of(cast(HttpRequest, self.request))
        limits.SIGN_INS.spend(address)
        # Counted by address too, so that a stranger cannot lock a player out.
        limits.GUESSES.spend((address, as_typed(self.cleaned_data.get("username", ""))))
        return super().clean()

    def get_invalid_login_error(self) -> ValidationError:
        player = Player.objects.named(self.cleaned_data["username"])
        if player and not player.is_active and player.check_password(self.cleaned_data["password"]):
            return _banned(player)
        return super().get_invalid_login_error()


class AdminSignInForm(AdminAuthenticationForm, SignInForm):
    """The admin's own form, under the same limits."""


sign_in = LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm)


class LinkForm(forms.Form):
    link = forms.CharField(label="Private link", widget=forms.TextInput({"autocomplete": "off"}))

    def clean_link(self) -> Player:
        if (player := private_links.owner_of(self.cleaned_data["link"])) is None:
            raise ValidationError(
                "That link was revoked or cut short, or is for another world. Get the new one "
                "from the account page where you are signed in, or ask the host for it."
            )
        if not player.is_active:
            raise _banned(player)
        return player


@method_decorator(sensitive_post_parameters("link"), name="dispatch")
class PrivateLink(RedirectURLMixin, FormView[LinkForm]):
    """Says whose link it is, and signs them in once that is confirmed."""

    template_name = "accounts/private_link.html"
    form_class = LinkForm
    next_page = "home"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **context)

    def form_valid(self, form: LinkForm) -> HttpResponse:
        owner = form.cleaned_data["link"]
        if owner != self.request.user:
            if "sure" not in self.request.POST:
                return self.render_to_response(self.get_context_data(form=form, owner=owner))
            limits.SIGN_INS.spend(limits.address_of(self.request))
            private_links.sign_in(self.request, owner)
        return super().form_valid(form)


def sign_out(request: HttpRequest) -> HttpResponse:
    user, response = request.user, redirect("home")
    if not isinstance(user, Player):
        return response
    if request.method != "POST" or (user.is_guest and "sure" not in request.POST):
        return render(request, "accounts/sign_out.html")
    logout(request)
    cookies.forget_guest(request, response, user.pk)
    return response
