"""The Arena, where duels and raids are arranged, and its lobby."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from battles.arena import challenges, ladder, loadouts, lobby
from battles.arena.unfinished import unfinished
from battles.modes import duels, lessons
from dragons.catalog import snapshot
from dragons.heroes import store
from dragons.heroes.access import PlayerRequest, player_required, playing_hero
from dragons.heroes.models import Player
from dragons.heroes.names import MAX_LENGTH
from dragons.rules.ai import DIFFICULTIES
from dragons.rules.combat.fighters import dragons_for
from dragons.rules.content import offered
from dragons.rules.raids import elders
from dragons.rules.refusal import Refused
from dragons.web.forms import cleaned
from dragons.web.fragments import macro
from dragons.web.links import battle_url
from dragons.web.redirects import current_page, go_to


@require_safe
@player_required
def arena(request: PlayerRequest) -> HttpResponse:
    catalog, row = snapshot.current(), request.user.hero
    hero = store.load(row, catalog) if row and not row.died else None
    place = request.path, request.user.pk
    context = {
        "hero": hero,
        "newcomer": lessons.is_due(request.user.pk, catalog),
        "rung": ladder.rung_of(request.user.pk),
        "scene": duels.ARENA,
        "dragon": dragons_for(hero.level if hero else 1, catalog)[0],
        "formats": offered(catalog.formats),
        "brought": offered(catalog.kits) and loadouts.current(request.user, catalog),
        "elders": elders(catalog),
        "difficulties": DIFFICULTIES,
        "name_length": MAX_LENGTH,
        "lobby": lobby.draw([place])[place],
    }
    return render(request, "arena/arena.html", context)


class CallOutForm(forms.Form):
    """A button names a player by id. Otherwise the name is typed."""

    format = forms.IntegerField()
    series = forms.BooleanField(required=False)
    player = forms.IntegerField(required=False)
    name = forms.CharField(required=False, max_length=4 * MAX_LENGTH)


@require_POST
@player_required
def call_out(request: PlayerRequest) -> HttpResponse:
    asked = cleaned(CallOutForm(request.POST))
    players = Player.objects
    foe = players.filter(pk=pk).first() if (pk := asked["player"]) else players.named(asked["name"])
    if foe is None or not foe.is_active:
        why = f"No player is called {asked['name']}." if asked["name"] else "Name a player first."
        raise Refused(why, cause="missing")
    made = challenges.call_out(playing_hero(request), foe, asked["format"], series=asked["series"])
    return go_to(request, made.get_absolute_url())


@require_safe
@player_required
def invitations(request: PlayerRequest) -> HttpResponse:
    return render(request, "arena/invitations.html")


@require_safe
@player_required
def banners(request: PlayerRequest) -> HttpResponse:
    """A page asks if its banners are still true. They stay on a 204, which htmx does not swap."""
    page = current_page(request).partition("?")[0]
    fight = battle_url("battle", request.GET.get("battle", ""))
    shown = unfinished(request.user, page).besides(page, fight)
    if [each.link for each in shown] == request.GET.get("had", "").split():
        return HttpResponse(status=204)
    return HttpResponse(macro("arena/banners.html", "banners")(shown))


@require_POST
@player_required
def decline(request: PlayerRequest, code: str) -> HttpResponse:
    """Say no without leaving the page."""
    challenges.withdraw(code, request.user)
    return render(request, "arena/invitations.html")
