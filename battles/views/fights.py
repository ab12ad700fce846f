"""The first page, the battle screen, and duels with the Dragon Master."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from battles.live.screen import Screen
from battles.match import load
from battles.models import Battle
from battles.modes import lessons, spars
from dragons.catalog import snapshot
from dragons.heroes import invitations, store
from dragons.heroes.access import PlayerRequest, player_required, playing_hero
from dragons.heroes.joining import JoinForm
from dragons.heroes.models import Hero, Invitation, Player
from dragons.rules.combat.fighters import dragons_for
from dragons.web import limits, privacy
from dragons.web.forms import cleaned
from dragons.web.redirects import go_to, next_page

LIVING_SHOWN = 12


@privacy.public
def home(request: HttpRequest, invitation: Invitation | None = None) -> HttpResponse:
    """A player's home, or for someone with no hero the form that leads to a first battle."""
    row = request.user.hero if isinstance(request.user, Player) else None
    catalog, onward = snapshot.current(), next_page(request)
    if row and not row.died:
        if onward:
            return redirect(onward)
        if request.method == "POST":  # From a tab that was opened before they joined.
            return redirect("battle", row.battle_code) if row.battle_code else redirect("home")
        own = {
            "hero": store.load(row, catalog),
            "scene": spars.PEAK,
            "dragon": dragons_for(row.level, catalog)[0],
            "newcomer": lessons.is_due(row.player_id, catalog),
        }
        return render(request, "home.html", own)
    form = JoinForm(request, invitation=invitation)
    if form.is_valid():
        hero = form.save()
        if onward:
            return redirect(onward)
        newcomer = lessons.is_due(hero.player_id, catalog)
        return redirect(spars.start_spar(hero.pk, newcomer=newcomer).battle)
    living = Hero.objects.lasting().filter(died=None)
    others = list(living.filter(player=row.player_id)[:LIVING_SHOWN]) if row else []
    context = {
        "form": form,
        "scene": spars.PEAK,
        "dragon": dragons_for(1, catalog)[0],
        "onward": onward,
        "living": [(hero, store.bare(hero, catalog)) for hero in others],
    }
    return render(request, "welcome.html", context)


@privacy.secret_link(invitations.holds)
def invited(request: HttpRequest, code: str) -> HttpResponse:
    """The first page, for the holder of an invitation from the host."""
    if request.user.is_authenticated or not privacy.world().private:
        return redirect("home")
    return home(request, invitations.find(code))


class SparForm(forms.Form):
    difficulty = forms.CharField(required=False)
    format = forms.IntegerField(required=False)


@require_POST
@player_required
def spar(request: PlayerRequest) -> HttpResponse:
    asked = cleaned(SparForm(request.POST))
    limits.CHALLENGES.spend(request.user.pk)
    hero, difficulty = playing_hero(request), asked["difficulty"] or spars.CLASSIC
    newcomer = lessons.is_due(hero.player_id, snapshot.current())
    match = spars.start_spar(hero.pk, difficulty, asked["format"] or 0, newcomer=newcomer)
    return redirect(match.battle)


@require_POST
@player_required
def lesson(request: PlayerRequest) -> HttpResponse:
    limits.CHALLENGES.spend(request.user.pk)
    return go_to(request, lessons.start_lesson(playing_hero(request).pk).page)


@require_safe
def battle(request: HttpRequest, code: str) -> HttpResponse:
    match = load(get_object_or_404(Battle, code=code))
    seat = match.seat_of(request.user.pk)
    if match.mode.part_of_a_run and seat is not None and not match.record:
        return redirect("room", match.setup.seats[seat].hero)
    context = {
        "battle": match.battle,
        "screen": Screen(match).page(request.user.pk),
        "viewed_hero": seat is not None and match.setup.seats[seat].hero,
    }
    return render(request, "battles/battle.html", context)
