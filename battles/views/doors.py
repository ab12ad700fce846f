"""Opening a door of the dungeon, which may start a fight."""

from django import forms
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from battles.modes import delves
from dragons.heroes.access import PlayerRequest, player_required
from dragons.web.forms import cleaned
from dragons.web.redirects import go_to


class DoorForm(forms.Form):
    depth = forms.IntegerField()
    door = forms.IntegerField()


@require_POST
@player_required
def open_door(request: PlayerRequest, hero_id: int) -> HttpResponse:
    asked = cleaned(DoorForm(request.POST))
    return go_to(request, delves.open_door(request.user, hero_id, asked["depth"], asked["door"]))
