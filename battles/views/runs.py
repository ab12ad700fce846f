"""A run's one page, and its doors, behind which there may be a fight."""

from django import forms
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from battles.live.run_socket import FightDrawing
from battles.match import load_by_code
from battles.modes import delves
from dragons.heroes.access import PlayerRequest, player_required
from dragons.web.forms import cleaned
from dragons.web.links import url
from dragons.web.live_actions import acted, live_action
from dragons.web.live_pages import Drawing, live_page
from world import runs
from world.views.recaps import draw_recap
from world.views.rooms import draw_room


class DoorForm(forms.Form):
    depth = forms.IntegerField()
    door = forms.IntegerField()


@require_safe
@player_required
@live_page("dungeon/run.html")
def run(request: PlayerRequest, hero_id: int) -> Drawing | str:
    """Wherever a run has got to: a fight, a room, or its end."""
    own = runs.own(request.user, hero_id)
    row = own.hero
    if own.ended:
        return draw_recap(request, own, delves.last_rounds(own.last_battle))
    if row.battle_code and (match := load_by_code(row.battle_code)).mode.part_of_a_run:
        return FightDrawing(
            name=f"fight {row.battle_code}",
            path=url("room", hero_id),
            title=match.setup.place,
            context={"row": row, "run": own, "shown_fight": match.page},
            match=match,
            player=row.player_id,
        )
    return draw_room(own)


@live_action
@player_required
def open_door(request: PlayerRequest, hero_id: int) -> HttpResponse:
    asked = cleaned(DoorForm(request.POST))
    delves.open_door(request.user, hero_id, asked["depth"], asked["door"])
    return acted(request, url("room", hero_id))
