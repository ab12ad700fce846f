"""The account page: a password, the private link, and leaving for good."""

from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from dragons.catalog import snapshot
from dragons.heroes import deleting, mutes, private_links, store
from dragons.heroes.access import PlayerRequest, player_required
from dragons.heroes.models import Player
from dragons.heroes.names import as_typed
from dragons.rules.refusal import Refused
from dragons.web import limits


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
    link = private_links.link_of(request, player)
    muted = Player.objects.filter(pk__in=player.mutes, deleted=False).order_by("name")
    look = player.hero and store.load(player.hero, snapshot.current()).look
    context = {"form": form, "link": link, "muted": muted, "look": look}
    return render(request, "accounts/account.html", context)


@require_POST
@player_required
def unmute(request: PlayerRequest, speaker: int) -> HttpResponse:
    mutes.set_mute(request.user.pk, speaker, False)
    return redirect("account")


@require_POST
@player_required
def revoke_link(request: PlayerRequest) -> HttpResponse:
    private_links.revoke(request.user, request.session.session_key)
    messages.success(request, "The old link no longer works. Here is your new one.")
    return redirect("account")


@require_POST
@player_required
def delete_account(request: PlayerRequest) -> HttpResponse:
    player = request.user
    if as_typed(request.POST.get("name", "")) != as_typed(player.name):
        raise Refused("To delete your account, type its name. Nothing was deleted.")
    deleting.delete(player)
    logout(request)  # Only now: a guest could not come back to try again.
    messages.success(request, "Your account and its heroes are deleted.")
    return redirect("home")
