"""What is done in a room, and the way back to it."""

from django.http import HttpRequest, HttpResponse

from dragons.heroes.access import PlayerRequest, player_required
from dragons.heroes.views.buttons import do_action
from dragons.web.forms import optional_id
from dragons.web.links import url
from dragons.web.live_actions import acted, live_action
from world.actions import ACTIONS
from world.models import Run


def run_left(request: HttpRequest) -> Run | None:
    """The run from whose room a link led to this page, which leads back to it."""
    run_id = optional_id(request.GET, "run")
    own = Run.objects.filter(player=request.user.pk or 0).select_related("hero")
    return own.filter(pk=run_id).first() if run_id else None


@live_action
@player_required
def act(request: PlayerRequest, hero_id: int, action: str) -> HttpResponse:
    return acted(request, url("room", hero_id), do_action(request, hero_id, ACTIONS, action))
