"""The page behind a challenge link, for its host, its guests and whoever comes too late."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from battles import challenges, duels
from battles.models import Challenge
from dragons.catalog import snapshot
from dragons.forms import cleaned
from dragons.heroes import store
from dragons.heroes.access import PlayerRequest, player_required, playing_hero
from dragons.heroes.joining import JoinForm
from dragons.heroes.models import Player
from dragons.ids import IdField
from dragons.rules.fight import MAX_SIDE


class IssueForm(forms.Form):
    format = forms.IntegerField(required=False)
    elder = forms.IntegerField(required=False)
    listed = forms.BooleanField(required=False)


@require_POST
@player_required
def issue(request: PlayerRequest) -> HttpResponse:
    asked = cleaned(IssueForm(request.POST))
    hero, elder = playing_hero(request.user), asked["elder"]
    duel_format = None if elder else asked["format"] or 0
    return redirect(
        challenges.issue(hero, format_id=duel_format, elder_id=elder, listed=asked["listed"])
    )


def _context(request: HttpRequest, challenge: Challenge) -> dict[str, Any]:
    catalog, members = snapshot.current(), list(challenge.members.select_related("hero", "player"))
    return {
        "challenge": challenge,
        "format": catalog.formats.get(challenge.format_id or 0),
        "elder": catalog.monsters.get(challenge.elder_id or 0),
        "party": [(member.player, store.bare(member.hero, catalog)) for member in members],
        "seats": MAX_SIDE if challenge.elder_id else 2,
        "seated": any(member.player_id == request.user.pk for member in members),
        "hosting": challenge.host_id == request.user.pk,
        "gone": challenges.GONE.get(challenge.state),
        "scene": duels.ARENA,
    }


def _find(code: str) -> Challenge:
    return get_object_or_404(Challenge.objects.select_related("host", "battle"), code=code)


def challenge(request: HttpRequest, code: str) -> HttpResponse:
    found = _find(code)
    hero = request.user.hero if isinstance(request.user, Player) else None
    form = None if hero and not hero.died else JoinForm(request)
    if request.method == "POST" and (form is None or form.is_valid()):
        hero = form.save() if form else hero
        if hero and not found.members.filter(player=hero.player_id).exists():
            found = challenges.join(code, hero)
        return redirect(found.battle or found)
    if found.battle:
        return redirect(found.battle)
    return render(request, "battles/challenge.html", _context(request, found) | {"form": form})


def seats(request: HttpRequest, code: str) -> HttpResponse:
    """Who has joined. Once the wait is over, the page moves on."""
    found = _find(code)
    context = _context(request, found)
    if found.state != "open" or context["seated"] != ("seated" in request.GET):
        return HttpResponseClientRedirect(found.get_absolute_url())
    return render(request, "battles/challenge_seats.html", context)


@require_POST
@player_required
def set_out(request: PlayerRequest, code: str) -> HttpResponse:
    return redirect(challenges.set_out(code, request.user))


class WithdrawForm(forms.Form):
    member = IdField(required=False)


@require_POST
@player_required
def withdraw(request: PlayerRequest, code: str) -> HttpResponse:
    member = cleaned(WithdrawForm(request.POST))["member"]
    challenges.withdraw(code, request.user, member)
    return redirect("challenge", code) if member else redirect("arena")
