"""Waiting for a quick match."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from battles import timekeeper
from battles.arena import quick_match
from battles.models import Seeker
from battles.modes import duels
from dragons.catalog import snapshot
from dragons.heroes import store
from dragons.heroes.access import PlayerRequest, player_required, playing_hero
from dragons.heroes.models import Hero, Player
from dragons.rules.ai import DIFFICULTIES
from dragons.rules.combat.fighters import dragons_for
from dragons.web.forms import cleaned


class SeekForm(forms.Form):
    format = forms.IntegerField()


def _onward(player: Player) -> str:
    """Where a search ends. The hero is read afresh, since a duel may have begun just now."""
    fight = (
        Hero.objects.filter(pk=player.hero_id or 0).values_list("battle_code", flat=True).first()
    )
    return reverse("battle", args=[fight]) if fight else reverse("arena")


def _progress(search: Seeker) -> dict[str, Any]:
    waited = timekeeper.now() - search.since
    return {
        "rating": round(search.rating),
        "waited": int(waited),
        "window": quick_match.window(waited),
        "lonely": waited >= quick_match.LONELY_SECONDS,
        "pause": quick_match.LOOK_SECONDS,
    }


@player_required
def seek(request: PlayerRequest) -> HttpResponse:
    if request.method == "POST":
        quick_match.enter(playing_hero(request), cleaned(SeekForm(request.POST))["format"])
        return redirect("quick-match")
    search, catalog = quick_match.search_of(request.user), snapshot.current()
    if search is None:
        return redirect(_onward(request.user))
    hero = store.load(playing_hero(request), catalog)
    context = {
        "hero": hero,
        "scene": duels.ARENA,
        "dragon": dragons_for(hero.level, catalog)[0],
        "format": catalog.formats[search.format_id],
        "difficulties": DIFFICULTIES,
    }
    return render(request, "arena/quick_match.html", context | _progress(search))


@require_POST
@player_required
def look(request: PlayerRequest) -> HttpResponse:
    if search := quick_match.look(request.user):
        return render(request, "arena/search.html", _progress(search))
    return HttpResponseClientRedirect(_onward(request.user))


@require_POST
@player_required
def leave(request: PlayerRequest) -> HttpResponse:
    quick_match.leave(request.user)
    return redirect(_onward(request.user))
