"""The page on which a player chooses how a hero looks."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render

from dragons.catalog import snapshot
from dragons.heroes import store
from dragons.heroes.access import PlayerRequest, player_required
from dragons.rules.appearance import DIGITS, FEATURES
from dragons.web import live_pages, rows
from dragons.web.forms import cleaned, edited


class LooksForm(forms.Form):
    def __init__(self, request: PlayerRequest, appearance: str) -> None:
        """Only the features that were edited change."""
        own = dict(zip(FEATURES, appearance.ljust(len(FEATURES), DIGITS[0]), strict=True))
        super().__init__(own | edited(request.POST or request.GET))
        for key, feature in FEATURES.items():
            choices = list(zip(DIGITS, ("", *feature.options), strict=False))
            self.fields[key] = forms.ChoiceField(label=feature.label, choices=choices)


@player_required
def looks(request: PlayerRequest, hero_id: int) -> HttpResponse:
    """A GET with features tries them on."""
    row = store.own(request.user, hero_id)
    picked = cleaned(LooksForm(request, row.appearance))
    row.appearance = "".join(picked.values())
    if request.method == "POST":
        rows.save([row], ["appearance"])
        live_pages.redraw(row.player_id)
        return redirect("hero-sheet", hero_id)
    context = {
        "hero": store.bare(row, snapshot.edition(row.edition_id)),
        "features": FEATURES,
        "digits": DIGITS,
        "picked": picked,
        "viewed_hero": hero_id,
    }
    return render(request, "hero/looks.html", context)
