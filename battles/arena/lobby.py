"""What is going on in the Arena. Every list is short, and is read from the end of an index.

Each row is drawn once. A viewer's lobby is the public rows that are not their own, and their own
challenges.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.db.models import Exists, F, OuterRef, Window
from django.db.models.functions import RowNumber
from django.utils import timezone
from markupsafe import Markup

from battles.arena import quick_match
from battles.models import Battle, Challenge, Member
from battles.models.battle import with_titles
from dragons.catalog import snapshot
from dragons.heroes import presence
from dragons.web.attendance import Place
from dragons.web.boards import Board, BoardSocket, Parts
from dragons.web.fragments import macro

PLAYERS_SHOWN = 24
SHOWN = 8
FIELDS = ("code", "host", "format", "elder", "games", "expires", "listed")


def _online() -> list[Any]:
    """Two more than are shown: one may be the viewer, and one tells that there are more."""
    fields = ("id", "name", "hero__hero_class", "hero__appearance", "hero__battle_code")
    latest = presence.online().order_by("-seen").values(*fields, rating=F("standing__rating"))
    return sorted(latest[: PLAYERS_SHOWN + 2], key=lambda row: row["name"].casefold())


def _listed() -> list[Any]:
    guests = Member.objects.filter(challenge=OuterRef("pk")).exclude(player=OuterRef("host"))
    listed = Challenge.objects.open().filter(
        listed=True,
        host__seen__gt=presence.lately(),
        host__is_active=True,
        # The hero who holds the host's seat, who may not be the one that they play now.
        members__player=F("host"),
        members__hero__battle_code="",
        members__hero__died=None,
    )
    newest = listed.exclude(Exists(guests), elder=None).order_by("-expires")
    return list(
        newest.values(*FIELDS, "host__name", rating=F("host__standing__rating"))[: SHOWN + 1]
    )


def _made_by(players: Collection[int]) -> list[Any]:
    rank = Window(RowNumber(), partition_by="host", order_by="-expires")
    made = Challenge.objects.open().filter(host__in=players).annotate(rank=rank)
    return list(made.filter(rank__lte=SHOWN).order_by("-expires").values(*FIELDS, "invited__name"))


def _render(name: str, *values: Any) -> Markup:
    return macro("arena/lobby.html", name)(*values)


def draw(viewers: Collection[Place]) -> dict[Place, Parts]:
    catalog, now = snapshot.current(), timezone.now()
    online = {row["id"]: _render("player", row, catalog) for row in _online()}
    listed = {row["host"]: _render("listing", row, catalog) for row in _listed()}
    seekers = dict(quick_match.waiting().values_list("pk", "format")[: SHOWN + 1])
    made = defaultdict(list)
    for row in _made_by({player for _, player in viewers}):
        made[row["host"]].append(_render("own_challenge", row, catalog, now))
    live = Battle.objects.filter(listed=True, finished=False).order_by("-id")
    battles = _render("battles", with_titles(live.only("code", "setup")[:SHOWN]))

    def seen_by(viewer: int) -> Parts:
        others, challenges, sought = (
            [row for owner, row in rows.items() if owner != viewer]
            for rows in (online, listed, seekers)
        )
        shown = others[:PLAYERS_SHOWN]
        return {
            "sought": _render("sought", sorted(set(sought)), catalog),
            "mine": _render("mine", made.get(viewer, ())),
            "challenges": _render("challenges", challenges[:SHOWN]),
            "battles": battles,
            "count": _render("count", len(shown), len(others) > len(shown)),
            "online": _render("online", shown),
        }

    named, common = {*online, *listed, *seekers, *made}, seen_by(0)
    return {place: seen_by(place[1]) if place[1] in named else common for place in viewers}


class LobbySocket(BoardSocket):
    board = Board(draw, rest=1)
