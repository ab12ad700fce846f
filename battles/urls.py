from typing import Any

from django.urls import path, re_path

from battles.arena.lobby import LobbySocket
from battles.arena.seats import SeatsSocket
from battles.live.battle_socket import BattlePageSocket
from battles.live.night_socket import NightSocket, TelevisionSocket
from battles.live.run_socket import RunSocket
from battles.views import (
    arena,
    challenges,
    fights,
    loadouts,
    nights,
    parties,
    players,
    quick_match,
    replays,
    runs,
)
from dragons.rules.heroes.loadouts import CODE
from dragons.web.sockets import PageSocket

urlpatterns = [
    path("", fights.home, name="home"),
    path("invite/<slug:code>/", fights.invited, name="invite"),
    path("battles/spar/", fights.spar, name="spar"),
    path("battles/lesson/", fights.lesson, name="lesson"),
    path("battles/<slug:code>/", fights.battle, name="battle"),
    path("battles/<slug:code>/replay/", replays.replay, name="replay"),
    path("battles/<slug:code>/dice/", replays.dice, name="dice"),
    path("battles/<slug:code>/review/", replays.review, name="review"),
    path("dungeon/<id:hero_id>/", runs.run, name="room"),
    path("dungeon/<id:hero_id>/open/", runs.open_door, name="open-door"),
    path("dungeon/together/", parties.gather, name="delve-together"),
    path("dungeon/<id:hero_id>/party/again/", parties.again, name="delve-again"),
    path("dungeon/<id:hero_id>/party/open/", parties.vote, name="vote"),
    path("dungeon/<id:hero_id>/party/do/<slug:action>/", parties.act, name="party-action"),
    path("arena/", arena.arena, name="arena"),
    path("arena/quick/", quick_match.seek, name="quick-match"),
    path("arena/quick/look/", quick_match.look, name="look-for-foe"),
    path("arena/quick/leave/", quick_match.leave, name="stop-looking"),
    path("arena/loadouts/", loadouts.own, name="loadouts"),
    path("arena/loadouts/use/", loadouts.use, name="use-loadout"),
    path("arena/loadouts/delete/", loadouts.delete, name="delete-loadout"),
    re_path(f"^arena/loadouts/(?P<code>{CODE})/$", loadouts.editor, name="loadout"),
    re_path(f"^arena/loadouts/(?P<code>{CODE})/save/$", loadouts.save, name="save-loadout"),
    path("arena/ladder/", players.standings, name="ladder"),
    path("players/<id:player_id>/", players.profile, name="profile"),
    path("invitations/", arena.invitations, name="invitations"),
    path("banners/", arena.banners, name="banners"),
    path("challenges/by-name/", arena.call_out, name="call-out"),
    path("challenges/", challenges.issue, name="issue-challenge"),
    path("join/<slug:code>/", challenges.challenge, name="challenge"),
    path("join/<slug:code>/onward/", challenges.onward, name="challenge-onward"),
    path("join/<slug:code>/start/", challenges.start, name="start-challenge"),
    path("join/<slug:code>/withdraw/", challenges.withdraw, name="withdraw"),
    path("join/<slug:code>/decline/", arena.decline, name="decline"),
    path("nights/new/", nights.terms, name="host-night"),
    path("nights/<slug:code>/", nights.night, name="night"),
    path("nights/<slug:code>/terms/", nights.terms, name="night-terms"),
    path("nights/<slug:code>/replays/", nights.replays, name="night-replays"),
    path("nights/<slug:code>/do/<slug:action>/", nights.act, name="night-action"),
    path("tv/<slug:code>/", nights.television, name="television"),
]

# A page's socket is at /ws followed by the page's own path.
socket_patterns: list[Any] = [
    path("ws/battles/<slug:code>/", BattlePageSocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/join/<slug:code>/", SeatsSocket.as_asgi()),  # type: ignore[arg-type]
    re_path("^ws/nights/(?P<code>[0-9a-f]+)/$", NightSocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/tv/<slug:code>/", TelevisionSocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/arena/", LobbySocket.as_asgi()),  # type: ignore[arg-type]
    re_path("^ws/(dungeon|hero)/", RunSocket.as_asgi()),  # type: ignore[arg-type]
    re_path("", PageSocket.as_asgi()),  # type: ignore[arg-type]
]
