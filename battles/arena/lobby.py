"""What is going on in the Arena. Every list is short, and is read from the end of an index."""

from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef

from battles.arena import quick_match
from battles.models import Battle, Challenge, Member
from battles.models.battle import with_titles
from dragons.heroes import presence
from dragons.heroes.models import Player

PLAYERS_SHOWN = 24
SHOWN = 8


class Lobby(NamedTuple):
    online: list[Any]
    crowded: bool  # More are online than are shown.
    challenges: list[Any]
    mine: list[Any]
    battles: list[Any]
    sought: set[int]  # The formats in which someone else waits for a quick match.


def seen_by(player: Player) -> Lobby:
    online = list(
        presence.online()
        .exclude(pk=player.pk)
        .order_by("-seen")
        .values(
            "id", "name", "hero__hero_class", "hero__battle_code", rating=F("standing__rating")
        )[: PLAYERS_SHOWN + 1]
    )
    newest = Challenge.objects.open().order_by("-expires")
    guests = Member.objects.filter(challenge=OuterRef("pk")).exclude(player=OuterRef("host"))
    listed = (
        newest.filter(
            listed=True,
            host__seen__gt=presence.lately(),
            host__is_active=True,
            # The hero who holds the host's seat, who may not be the one that they play now.
            members__player=F("host"),
            members__hero__battle_code="",
            members__hero__died=None,
        )
        .exclude(host=player)
        .exclude(Exists(guests), elder=None)
    )
    fields = ("code", "format", "elder", "expires", "listed")
    live = Battle.objects.filter(listed=True, finished=False).order_by("-id")
    seekers = quick_match.waiting().exclude(pk=player.pk)
    return Lobby(
        online=sorted(online[:PLAYERS_SHOWN], key=lambda row: row["name"].casefold()),
        crowded=len(online) > PLAYERS_SHOWN,
        challenges=list(
            listed.values(*fields, "host__name", rating=F("host__standing__rating"))[:SHOWN]
        ),
        mine=list(newest.filter(host=player).values(*fields, "invited__name")[:SHOWN]),
        battles=with_titles(live.only("code", "setup")[:SHOWN]),
        sought=set(seekers.values_list("format", flat=True)[:SHOWN]),
    )
