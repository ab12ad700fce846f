"""What is going on in the Arena. Every list is short, and is read from the end of an index.

Each row is drawn once. A viewer's lobby is the public rows that are not their own, and their own
challenges.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db.models import Exists, F, OuterRef, Window
from django.db.models.functions import RowNumber
from django.utils import timezone
from markupsafe import Markup

from battles import timekeeper
from battles.arena import quick_match
from battles.models import Battle, Challenge, Member
from battles.models.battle import with_titles
from dragons.catalog import snapshot
from dragons.heroes import presence
from dragons.web.attendance import Tab
from dragons.web.boards import Board, Parts
from dragons.web.fragments import macro
from dragons.web.rows import prepared
from dragons.web.sockets import PageSocket

PLAYERS_SHOWN = 24
SHOWN = 8
FIELDS = ("code", "host", "format", "elder", "games", "expires", "listed")


@prepared
def _online(lately: datetime) -> Any:
    """Two more than are shown: one may be the viewer, and one tells that there are more."""
    fields = ("id", "name", "hero__hero_class", "hero__appearance", "hero__battle_code")
    latest = presence.online(lately).order_by("-seen").values(*fields, rating=F("standing__rating"))
    return latest[: PLAYERS_SHOWN + 2]


@prepared
def _listed(now: datetime, lately: datetime) -> Any:
    guests = Member.objects.filter(challenge=OuterRef("pk")).exclude(player=OuterRef("host"))
    listed = Challenge.objects.open(now).filter(
        listed=True,
        host__seen__gt=lately,
        host__is_active=True,
        # The hero who holds the host's seat, who may not be the one that they play now.
        members__player=F("host"),
        members__hero__battle_code="",
        members__hero__died=None,
    )
    newest = listed.exclude(Exists(guests), elder=None).order_by("-expires")
    return newest.values(*FIELDS, "host__name", rating=F("host__standing__rating"))[: SHOWN + 1]


def _made(now: datetime, **by: Any) -> Any:
    rank = Window(RowNumber(), partition_by="host", order_by="-expires")
    made = Challenge.objects.open(now).filter(**by).annotate(rank=rank)
    return made.filter(rank__lte=SHOWN).order_by("-expires").values(*FIELDS, "invited__name")


_made_by = prepared(lambda now, player: _made(now, host=player))
_seekers = prepared(
    lambda since: quick_match.waiting(since).values_list("pk", "format")[: SHOWN + 1]
)
_live = prepared(
    lambda: (
        Battle.objects.filter(listed=True, finished=False)
        .order_by("-id")
        .only("code", "setup")[:SHOWN]
    )
)


def _render(name: str, *values: Any) -> Markup:
    return macro("arena/lobby.html", name)(*values)


def draw(viewers: Collection[Tab]) -> dict[Tab, Parts]:
    catalog, now = snapshot.current(), timezone.now()
    lately, players = presence.lately(), {player for _, player in viewers}
    by_name = sorted(_online(lately), key=lambda row: row["name"].casefold())
    online = {row["id"]: _render("player", row, catalog) for row in by_name}
    listed = {row["host"]: _render("listing", row, catalog) for row in _listed(now, lately)}
    seekers = dict(_seekers(timekeeper.now() - quick_match.GONE_SECONDS))
    made = defaultdict(list)
    for row in _made_by(now, *players) if len(players) == 1 else _made(now, host__in=players):
        made[row["host"]].append(_render("own_challenge", row, catalog, now))
    battles = _render("battles", with_titles(_live()))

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

    named = {*online, *listed, *seekers, *made}
    common = {} if named >= players else seen_by(0)
    return {tab: seen_by(tab[1]) if tab[1] in named else common for tab in viewers}


class LobbySocket(PageSocket):
    board = Board(draw, rest=1)

    async def opened(self) -> None:
        await super().opened()
        self.board.add(self)
