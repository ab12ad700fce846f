"""The Arena: where duels and raids are arranged."""

from django.http import HttpResponse
from django.shortcuts import render

from dragons.catalog import snapshot
from dragons.heroes.access import PlayerRequest, player_required
from dragons.rules.content import offered
from dragons.rules.mind import DIFFICULTIES
from dragons.rules.raids import elders


@player_required
def arena(request: PlayerRequest) -> HttpResponse:
    catalog = snapshot.current()
    context = {
        "formats": offered(catalog.formats),
        "elders": elders(catalog),
        "difficulties": DIFFICULTIES,
    }
    return render(request, "arena/arena.html", context)
