"""A game night's pages: the host's form, the one link for everyone, and the television."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from battles.models import Night
from battles.modes import duels
from battles.nights import actions, pages
from battles.nights.director import KINDS
from battles.nights.state import State
from battles.series import BEST_OF
from dragons.catalog import snapshot
from dragons.heroes.access import PlayerRequest, living_hero, player_required
from dragons.heroes.joining import JoinForm
from dragons.heroes.models import Player
from dragons.rules.content import Catalog, offered
from dragons.rules.dungeon.terms import adventure_of, published
from dragons.web import privacy
from dragons.web.forms import cleaned, edited, optional_id
from dragons.web.ids import IdField
from dragons.web.links import battle_url
from dragons.web.redirects import go_to

CLOCKS = 15, 30, 60
MINUTES = 5, 10, 20, 30, 60
BOUTS_SHOWN = 100


def _one_of(*numbers: int, usual: int) -> forms.TypedChoiceField:
    choices = [(number, number) for number in numbers]
    options: dict[str, Any] = {"initial": usual, "empty_value": usual}
    return forms.TypedChoiceField(choices=choices, coerce=int, required=False, **options)


class TermsForm(forms.Form):
    kind = forms.ChoiceField(choices=[(key, key) for key in KINDS], initial=next(iter(KINDS)))
    format = IdField(required=False)
    adventure = IdField(required=False)
    clock = _one_of(*CLOCKS, usual=30)
    games = _one_of(1, BEST_OF, usual=1)
    minutes = _one_of(*MINUTES, usual=20)


def _terms_of(night: Night) -> dict[str, Any]:
    stored = forms.model_to_dict(night, list(TermsForm.base_fields))
    if night.adventure not in (each.id for each in published(snapshot.current())):
        del stored["adventure"]  # With only one left, the form has no choice to replace it.
    return {name: value for name, value in stored.items() if value}


def _terms(fields: dict[str, Any]) -> dict[str, Any]:
    asked, catalog = cleaned(TermsForm(fields)), snapshot.current()
    format_id, wanted = asked.pop("format") or 0, KINDS[asked["kind"]].terms
    asked["format_id"] = duels.format_in(catalog, format_id).id if "format" in wanted else None
    adventure = asked["adventure"] or 0 if "adventure" in wanted else 0
    adventure_of(catalog, adventure)
    return asked | {"adventure": adventure} | ({} if "games" in wanted else {"games": 1})


def _choices(catalog: Catalog) -> list[tuple[str, str, list[tuple[int, str]]]]:
    """Each term's field and legend, with a value and a name for each choice."""
    adventures = published(catalog) if len(published(catalog)) > 1 else []
    return [
        ("adventure", "Adventure", [(each.id, each.name) for each in adventures]),
        ("format", "Format", [(each.id, each.name) for each in offered(catalog.formats)]),
        ("games", "A match is", [(1, "One game"), (BEST_OF, f"Best of {BEST_OF}")]),
        ("minutes", "It lasts", [(each, f"{each} minutes") for each in MINUTES]),
        ("clock", "Clock for a round", [(each, f"{each} seconds") for each in CLOCKS]),
    ]


@player_required
def terms(request: PlayerRequest, code: str = "") -> HttpResponse:
    """For a new night, or for one that has yet to start."""
    night = get_object_or_404(Night, code=code, host=request.user) if code else None
    if request.method == "POST":
        if night:
            actions.change_terms(
                code, request.user, _terms(_terms_of(night) | edited(request.POST))
            )
        return redirect(night or actions.create(request.user, _terms(request.POST.dict())))
    if night and (night.started or night.ended):
        return redirect(night)
    context = {
        "night": night,
        "form": TermsForm(initial=_terms_of(night) if night else request.GET.dict()),
        "kinds": KINDS.values(),
        "terms": _choices(snapshot.current()),
    }
    return render(request, "nights/terms.html", context)


def _join(code: str, player: Player) -> HttpResponse:
    actions.join(code, player)
    page = pages.NightPage(Night.objects.get(code=code))
    return redirect(page.way_on(page.state.by_player[player.pk]) or page.night)


def _invites_anyone(code: str) -> bool:
    found = Night.objects.filter(code=code).first()
    return found is not None and not actions.obstacle(State(found), None)


@privacy.members_link(_invites_anyone)
def night(request: HttpRequest, code: str) -> HttpResponse:
    found, user = get_object_or_404(Night, code=code), request.user
    hero = living_hero(request)
    if request.method == "POST" and hero:
        return _join(code, hero.player)
    page, form = pages.NightPage(found), None
    entrant = page.state.by_player.get(user.pk)
    playing = bool(entrant and not entrant.gone)
    if not (playing or hero or actions.obstacle(page.state, user.pk)):
        form = JoinForm(request)
        if form.is_valid():
            return _join(code, form.save().player)
    bout = page.state.bout_of.get(entrant.pk) if entrant else None
    context = {
        "page": page,
        "parts": page.parts(user.pk or 0),
        "form": form,
        "hero": hero,
        "entrant": entrant,
        "playing": playing,
        "shown_fight": battle_url("battle", bout.battle) if bout else "",
    }
    return render(request, "nights/night.html", context)


@privacy.secret_link(lambda code: Night.objects.filter(television=code).exists())
@require_safe
def television(request: HttpRequest, code: str) -> HttpResponse:
    if not (found := pages.night_at(request.path)):
        raise Http404
    page = pages.NightPage(found, television=True)
    context = {"page": page, "parts": page.parts(0), "scene": duels.ARENA}
    return render(request, "nights/television.html", context)


@require_safe
def replays(request: HttpRequest, code: str) -> HttpResponse:
    bouts = get_object_or_404(Night, code=code).bouts.exclude(result="").order_by("-pk")
    if before := optional_id(request.GET, "before"):
        bouts = bouts.filter(pk__lt=before)
    some = list(bouts.select_related("one__player", "two__player")[: BOUTS_SHOWN + 1])
    context = {"bouts": some[:BOUTS_SHOWN], "more": len(some) > BOUTS_SHOWN}
    return render(request, "nights/replays.html", context)


class OrderForm(forms.Form):
    entrant = IdField(required=False)
    bout = IdField(required=False)


@require_POST
@player_required
def act(request: PlayerRequest, code: str, action: str) -> HttpResponse:
    asked, player = cleaned(OrderForm(request.POST)), request.user
    match action:
        case "start":
            actions.start(code, player)
        case "pause" | "resume" | "leave":
            actions.set_status(code, player, actions.STATUSES[action])
        case "take-over":
            actions.take_over(code, player)
        case "remove":
            actions.remove(code, player, asked["entrant"])
        case "call":
            actions.call(code, player, asked["bout"], asked["entrant"])
        case "end":
            actions.end(code, player)
        case "again":
            return go_to(request, reverse("night", args=[actions.again(code, player)]))
        case _:
            raise Http404
    # Nothing to swap: the socket brings the rest, and may have replaced the button already.
    return HttpResponse(status=204) if request.htmx else redirect("night", code)
