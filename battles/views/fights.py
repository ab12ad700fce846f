"""The first page, the battle screen, and duels with the Dragon Master."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from battles import chat, duels, timekeeper
from battles.match import load
from battles.models import Battle
from battles.screen import Screen
from dragons import limits
from dragons.catalog import snapshot
from dragons.forms import cleaned
from dragons.heroes import store
from dragons.heroes.access import PlayerRequest, player_required, playing_hero
from dragons.heroes.joining import JoinForm
from dragons.heroes.models import Player
from dragons.rules.fighters import dragons_for


def home(request: HttpRequest) -> HttpResponse:
    """A player's camp, or for someone with no hero the form that leads to a first battle."""
    row = request.user.hero if isinstance(request.user, Player) else None
    catalog = snapshot.current()
    if row and not row.died:
        if request.method == "POST":  # The form was sent twice.
            return redirect("battle", row.fight) if row.fight else redirect("home")
        context = {"hero": store.load(row, catalog), "scene": duels.PEAK}
        return render(
            request, "camp.html", context | {"dragon": dragons_for(row.level, catalog)[0]}
        )
    form = JoinForm(request)
    if form.is_valid():
        return redirect(duels.start_spar(form.save().pk).battle)
    dragon = dragons_for(1, catalog)[0]
    return render(request, "welcome.html", {"form": form, "scene": duels.PEAK, "dragon": dragon})


class SparForm(forms.Form):
    difficulty = forms.CharField(required=False)
    format = forms.IntegerField(required=False)


@require_POST
@player_required
def spar(request: PlayerRequest) -> HttpResponse:
    asked = cleaned(SparForm(request.POST))
    limits.CHALLENGES.spend(request.user.pk)
    hero, difficulty = playing_hero(request.user), asked["difficulty"] or duels.CLASSIC
    return redirect(duels.start_spar(hero.pk, difficulty, asked["format"] or 0).battle)


@require_safe
def battle(request: HttpRequest, code: str) -> HttpResponse:
    match = load(get_object_or_404(Battle, code=code))
    screen, seat = Screen(match), match.seat_of(request.user.pk)
    picture = screen.pictures([seat], chat.recent(match.battle))[seat]
    context = {"battle": match.battle, "screen": screen.whole(picture), "now": timekeeper.now()}
    return render(request, "battles/battle.html", context)
