from typing import Any

from django.urls import path, re_path

from battles.live.consumer import BattleSocket
from battles.live.sockets import PageSocket
from battles.views import arena, challenges, doors, fights

urlpatterns = [
    path("", fights.home, name="home"),
    path("battles/spar/", fights.spar, name="spar"),
    path("battles/<slug:code>/", fights.battle, name="battle"),
    path("dungeon/<int:hero_id>/open/", doors.open_door, name="open-door"),
    path("arena/", arena.arena, name="arena"),
    path("challenges/", challenges.issue, name="issue-challenge"),
    path("join/<slug:code>/", challenges.challenge, name="challenge"),
    path("join/<slug:code>/seats/", challenges.seats, name="challenge-seats"),
    path("join/<slug:code>/start/", challenges.set_out, name="set-out"),
    path("join/<slug:code>/withdraw/", challenges.withdraw, name="withdraw"),
]

# A page's socket is at /ws followed by the page's own path.
socket_patterns: list[Any] = [
    path("ws/battles/<slug:code>/", BattleSocket.as_asgi()),  # type: ignore[arg-type]
    re_path("", PageSocket.as_asgi()),  # type: ignore[arg-type]
]
