"""What a player is in the middle of, or is asked to. Every page leads to it."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import OuterRef, Subquery
from django.urls import reverse
from django.utils import timezone

from battles import sql
from battles.models import Challenge, Entrant, Member
from dragons.heroes.models import Hero, Player
from dragons.web.rows import prepared

SHOWN = 3


class Banner(NamedTuple):
    name: str
    doing: str
    link: str
    label: str


class Unfinished(NamedTuple):
    banners: list[Banner]
    invitations: list[dict[str, Any]]

    def besides(self, *shown: str) -> list[Banner]:
        """The banners for a page that shows these paths itself."""
        return [each for each in self.banners if each.link not in shown]


def unfinished(player: Player) -> Unfinished:
    some = sql.pending(player.pk)
    banners = (_fights(player) if some.fights else []) + (_seats(player) if some.seats else [])
    banners += _nights(player) if some.nights else []
    calls = Challenge.objects.filter(invited=player).notices() if some.invitations else []
    return Unfinished(banners, calls)


def _fights(player: Player) -> list[Banner]:
    fighting = Hero.objects.filter(player=player).exclude(battle_code="").order_by("pk")
    return [
        Banner(
            name,
            "is fighting beside the party." if party else "is in a fight.",
            reverse("battle", args=[code]),
            "Back to the fight",
        )
        for name, code, party in fighting.values_list("name", "battle_code", "party")[:SHOWN]
    ]


@prepared
def _waiting(player_id: int, now: datetime) -> Any:
    others = Member.objects.filter(challenge=OuterRef("challenge")).exclude(player=player_id)
    return Member.objects.waiting(player_id, now).values_list(
        Subquery(others.values("player__name")[:1]), "challenge__code", "challenge__format"
    )


def _seats(player: Player) -> list[Banner]:
    seats = _waiting(player.pk, timezone.now())
    return [
        Banner(
            name,
            "is waiting to duel you." if duel else "is in a party with you.",
            reverse("challenge", args=[code]),
            "To the duel" if duel else "To the party",
        )
        for name, code, duel in seats
        if name
    ][:SHOWN]


def _nights(player: Player) -> list[Banner]:
    entries = Entrant.objects.filter(player=player, night__ended=None, status__in=("", "paused"))
    return [
        Banner("You", "are at a game night.", reverse("night", args=[code]), "To the night")
        for code in entries.order_by("-pk").values_list("night__code", flat=True)[:SHOWN]
    ]
