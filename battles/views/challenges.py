"""The page behind a challenge link, for its host, its guests and whoever comes too late."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from battles.arena import challenges, seating, seats
from battles.models import Challenge
from battles.modes import duels
from dragons.catalog import snapshot
from dragons.heroes.access import PlayerRequest, living_hero, player_required, playing_hero
from dragons.heroes.joining import JoinForm
from dragons.heroes.models import Hero
from dragons.rules.dungeon.route import first_region
from dragons.web import privacy
from dragons.web.forms import cleaned, optional_id
from dragons.web.fragments import toast
from dragons.web.redirects import go_to


class IssueForm(forms.Form):
    format = forms.IntegerField(required=False)
    elder = forms.IntegerField(required=False)
    listed = forms.BooleanField(required=False)
    series = forms.BooleanField(required=False)


@require_POST
@player_required
def issue(request: PlayerRequest) -> HttpResponse:
    asked = cleaned(IssueForm(request.POST))
    hero, elder = playing_hero(request), asked["elder"]
    duel_format = None if elder else asked["format"] or 0
    made = challenges.issue(
        hero, format_id=duel_format, elder_id=elder, listed=asked["listed"], series=asked["series"]
    )
    return redirect(made)


def _context(request: HttpRequest, challenge: Challenge) -> dict[str, Any]:
    catalog, seated = snapshot.current(), seating.sitters(challenge)
    view = seats.viewpoint(challenge, seated, request.user.pk)
    adventure = catalog.adventures.get(challenge.adventure_id or 0)
    return {
        "adventure": adventure,
        "classes": seating.classes_for(challenge) if challenge.is_delve else (),
        "challenge": challenge,
        "format": catalog.formats.get(challenge.format_id or 0),
        "elder": catalog.monsters.get(challenge.elder_id or 0),
        "hosts_look": seated[0].shown(catalog).look if seated else None,
        "view": view,
        "parts": seats.parts(challenge, seated, view, catalog),
        "scene": first_region(adventure, catalog).look if challenge.is_delve else duels.ARENA,
    }


def _onward(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    return go_to(request, (challenge.battle or challenge).get_absolute_url())


def _to_own_run(request: HttpRequest, code: str) -> HttpResponse | None:
    """A party's link leads its members to their runs, long after the challenge itself is gone."""
    hero = Hero.objects.filter(party=code, player=request.user.pk or 0).first()
    return go_to(request, reverse("room", args=[hero.pk])) if hero else None


def _join(request: HttpRequest, code: str, hero: Hero) -> HttpResponse:
    joined = challenges.join(code, hero, optional_id(request.POST, "hero_class"))
    if "HX-Request" in request.headers:
        if joined.is_delve:  # A change of class, which the socket shows.
            return HttpResponse()
        if hero.battle_code:  # From a notice, in mid-fight.
            waits = f"{joined.host.name} will wait until your fight is over."
            return HttpResponse(toast(waits, joined.get_absolute_url(), "Go there"))
    return _onward(request, joined)


def _invites_anyone(code: str) -> bool:
    found = seats.visible().filter(code=code).first()
    return found is not None and not seating.obstacle(found, seating.sitters(found), None)


@privacy.members_link(_invites_anyone)
def challenge(request: HttpRequest, code: str) -> HttpResponse:
    found = seats.visible().filter(code=code).first()
    if (not found or found.closed) and (under_way := _to_own_run(request, code)):
        return under_way
    if not found:
        raise Http404("There is no such challenge.")
    # A party's fresh hero only borrows a name, which a dead hero has too.
    hero = getattr(request.user, "hero", None) if found.is_delve else living_hero(request)
    if request.method == "POST" and hero:
        return _join(request, code, hero)
    if found.battle or (request.method == "POST" and "hero_name" not in request.POST):
        return _onward(request, found)
    context = _context(request, found)
    if not (context["view"].obstacle or hero):
        context["form"] = form = JoinForm(request, context["classes"])
        if form.is_valid():
            return _onward(request, challenges.join(code, form.save()))
    return render(request, "battles/challenge.html", context)


@require_safe
def onward(request: HttpRequest, code: str) -> HttpResponse:
    """Where a challenge's page goes once it is outdated."""
    if found := seats.visible().filter(code=code).first():
        return _onward(request, found)
    messages.warning(request, "That challenge is off: one of its players has left the game.")
    return go_to(request, reverse("arena"))


@require_POST
@player_required
def start(request: PlayerRequest, code: str) -> HttpResponse:
    return _onward(request, challenges.start(code, request.user))


@require_POST
@player_required
def withdraw(request: PlayerRequest, code: str) -> HttpResponse:
    member = optional_id(request.POST, "member")
    challenges.withdraw(code, request.user, member)
    return redirect("challenge", code) if member else redirect("arena")
