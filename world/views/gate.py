"""The gate: choosing an adventure, and setting out."""

from django import forms
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from dragons.catalog import snapshot
from dragons.heroes.access import PlayerRequest, player_required
from dragons.heroes.display import ShownHero
from dragons.heroes.joining import JoinForm
from dragons.heroes.models import Player
from dragons.heroes.store import LoadedHero
from dragons.rules.content import LAIR_ROOMS, Adventure, Catalog, offered
from dragons.rules.dungeon import terms
from dragons.rules.dungeon.route import first_region
from dragons.web.forms import cleaned
from dragons.web.ids import IdField
from dragons.web.redirects import go_to
from world import chronicles, fame, playtests, runs
from world.fame import IN_A_PARTY
from world.models import Run
from world.unfinished import banners_of


def _latest(player: Player, catalog: Catalog) -> Adventure | None:
    """The adventure that the player was last on, if it is still open, or else the first."""
    open_ = {each.id: each for each in terms.published(catalog)}
    played = Run.objects.filter(player=player, daily=None, playtest=False, adventure__in=open_)
    last = (
        played.order_by("-pk").values_list("adventure", flat=True).first() if len(open_) > 1 else 0
    )
    return open_[last] if last else terms.adventure_of(catalog)


def _page(
    request: HttpRequest, adventure: Adventure | None, catalog: Catalog, form: JoinForm | None
) -> HttpResponse:
    """A player whose hero cannot set out on it is offered a new one, by the `form` if any."""
    adventure_id = adventure.id if adventure else 0
    hall = fame.hall(catalog, adventure_id)
    context: dict[str, object] = {
        "adventure": adventure,
        "adventures": terms.published(catalog),
        "region": first_region(adventure, catalog),
        "difficulties": offered(catalog.difficulties),
        "famous": fame.best(hall, 5),
        "lair_rooms": LAIR_ROOMS,
        "form": form,
    }
    if isinstance(player := request.user, Player) and (row := player.hero):
        run, me = runs.run_of(row.pk), ShownHero(LoadedHero(row))
        admitted = not (adventure and adventure.classes) or row.hero_class_id in adventure.classes
        here = run and fame.adventure_of(run, catalog) == adventure_id and not run.ended
        context |= {
            "me": me,
            "parties": banners_of(player, IN_A_PARTY),
            "own_run": run,
            "step": "go on" if here else "start" if admitted and not run else "new hero",
            "hardest": chronicles.hardest_open(player.pk, catalog, adventure_id),
            "best": hall.filter(player=player).aggregate(depth=Max("depth"))["depth"],
        }
    return render(request, "dungeon/gate.html", context)


@require_safe
@player_required
def gate(request: PlayerRequest, *, onward: bool = True) -> HttpResponse:
    """It leads `onward` to the hero's own run, unless a party waits as well."""
    if (row := request.user.hero) is None:
        return redirect("new-hero")
    if onward and (run := runs.run_of(row.pk)) and not banners_of(request.user, IN_A_PARTY):
        return redirect(run)
    catalog = snapshot.current()
    return _page(request, _latest(request.user, catalog), catalog, None)


@require_http_methods(["GET", "HEAD", "POST"])
def adventure(request: HttpRequest, adventure_id: int) -> HttpResponse:
    """An adventure's link, at which a newcomer can also join."""
    catalog = snapshot.current()
    found = next((each for each in terms.published(catalog) if each.id == adventure_id), None)
    if found is None:
        raise Http404("There is no such adventure.")
    form = JoinForm(request, terms.classes_for(found, catalog))
    if form.is_valid():
        form.save()
        return redirect(request.path)
    return _page(request, found, catalog, form)


class StartForm(forms.Form):
    difficulty = forms.IntegerField(required=False, min_value=0)
    adventure = IdField(required=False)


@require_POST
@player_required
def start(request: PlayerRequest, hero_id: int) -> HttpResponse:
    asked = cleaned(StartForm(request.POST))
    run = runs.start(
        request.user,
        hero_id,
        difficulty=asked["difficulty"] or 0,
        adventure_id=asked["adventure"] or 0,
    )
    return go_to(request, run.get_absolute_url())


@require_POST
@player_required
def end_playtest(request: PlayerRequest) -> HttpResponse:
    playtests.end(request.user)
    return go_to(request, request.session.get(playtests.EDITING) or reverse("admin:index"))
