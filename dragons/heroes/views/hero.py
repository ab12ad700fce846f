"""The hero page, and a player's other heroes."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from dragons.heroes import lineage, store
from dragons.heroes.access import PlayerRequest, player_required
from dragons.heroes.actions import ACTIONS
from dragons.heroes.display import ShownHero
from dragons.heroes.joining import JoinForm
from dragons.heroes.models import Hero
from dragons.heroes.views.buttons import do_action
from dragons.web.links import url
from dragons.web.live_actions import acted, live_action
from dragons.web.live_pages import Drawing, live_page
from dragons.web.redirects import go_to, next_page

PARTS = ("heading", "vitals", "figure", "statistics", "spellbook", "backpack", "training", "relics")
FALLEN_SHOWN = 6


@require_safe
@player_required
@live_page("hero/page.html")
def sheet(request: PlayerRequest, hero_id: int | None = None) -> Drawing | str:
    if not (hero_id := hero_id or request.user.hero_id):
        return url("new-hero")
    row = store.own(request.user, hero_id)
    heroes = Hero.objects.lasting().filter(player=request.user).select_related("run")
    context = {
        "request": request,
        "me": ShownHero(store.LoadedHero(row)),
        "living": heroes.filter(died=None).order_by("pk"),
        "fallen": heroes.exclude(died=None).order_by("-died")[:FALLEN_SHOWN],
    }
    drawing = Drawing(
        name=f"hero {row.pk}",
        path=url("hero-sheet", hero_id),
        title=row.name,
        context=context,
        layout="hero/sheet.html",
    )
    return drawing.draw(*(f"hero/{part}.html" for part in PARTS))


@live_action
@player_required
def act(request: PlayerRequest, hero_id: int, action: str) -> HttpResponse:
    return acted(request, url("hero-sheet", hero_id), do_action(request, hero_id, ACTIONS, action))


@player_required
def new(request: PlayerRequest) -> HttpResponse:
    form = JoinForm(request)
    if form.is_valid():
        form.save()
        return redirect("dungeon")
    return render(request, "hero/new.html", {"form": form})


def _lasting(request: PlayerRequest, hero_id: int) -> Hero:
    return get_object_or_404(Hero.objects.lasting(), pk=hero_id, player=request.user)


@require_POST
@player_required
def play(request: PlayerRequest, hero_id: int) -> HttpResponse:
    lineage.play_as(_lasting(request, hero_id))
    return go_to(request, next_page(request) or reverse("hero"))


@require_POST
@player_required
def heir(request: PlayerRequest, hero_id: int) -> HttpResponse:
    lineage.succeed(request.user, _lasting(request, hero_id))
    return go_to(request, reverse("dungeon"))
