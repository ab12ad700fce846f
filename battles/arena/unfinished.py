"""What a player is in the middle of, or is asked to. Every page leads to it.

What no one else is waiting on, a run or a challenge not yet accepted, is on the home page alone.
"""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import OuterRef, Q, Subquery
from django.urls import reverse
from django.utils import timezone

from battles import naming, sql
from battles.models import Battle, Challenge, Entrant, Member, Night
from dragons.heroes.models import Hero, Player
from dragons.web.links import battle_url, url
from dragons.web.rows import prepared
from world.unfinished import BETWEEN_FIGHTS, Banner, banners_of

SHOWN = 3
RUNS_AT_HOME = 5
Seats = list[tuple[str | None, str, int | None]]  # Someone else's name, the code and the format.


class Unfinished(NamedTuple):
    banners: list[Banner]
    invitations: list[dict[str, Any]]

    def besides(self, *shown: str) -> list[Banner]:
        """The banners for a page that shows these paths itself."""
        return [each for each in self.banners if each.link not in shown]


def unfinished(player: Player, page: str = "") -> Unfinished:
    """What cannot wait comes first."""
    some, at_home = sql.pending(player.pk), page == url("home")
    seats = _waiting(player.pk, timezone.now()) if some.seats else []
    banners = (_fights(player) if some.fights else []) + _taken_up(seats)
    banners += _nights(player) if some.nights or at_home else []  # A host need not play.
    if at_home:
        banners += _not_taken_up(seats) + banners_of(player, BETWEEN_FIGHTS)[:RUNS_AT_HOME]
    calls = Challenge.objects.filter(invited=player).notices() if some.invitations else []
    return Unfinished(banners, calls)


@prepared
def _fighting(player_id: int) -> Any:
    setup = Subquery(Battle.objects.filter(code=OuterRef("battle_code")).values("setup"))
    heroes = Hero.objects.filter(player=player_id, battle_code__gt="").order_by("pk")
    return heroes.values_list("name", "battle_code", "party", setup)[:SHOWN]


def _fights(player: Player) -> list[Banner]:
    return [
        Banner(name, _doing(party, setup), battle_url("battle", code), "Back to the fight")
        for name, code, party, setup in _fighting(player.pk)
    ]


def _doing(party: str, setup: str | None) -> str:
    if party:
        return "is fighting beside the party."
    if setup and (title := naming.read_title(setup)) and title.series.games > 1:
        return f"is in game {title.series.played + 1} of {title.series.games}."
    return "is in a fight."


@prepared
def _waiting(player_id: int, now: datetime) -> Any:
    others = Member.objects.filter(challenge=OuterRef("challenge")).exclude(player=player_id)
    return Member.objects.waiting(player_id, now).values_list(
        Subquery(others.values("player__name")[:1]), "challenge__code", "challenge__format"
    )


def _taken_up(seats: Seats) -> list[Banner]:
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


def _not_taken_up(seats: Seats) -> list[Banner]:
    return [
        Banner(
            "Your challenge" if duel else "Your invitation",
            "is waiting for someone to accept it.",
            reverse("challenge", args=[code]),
            "Show the link",
            "link",
        )
        for name, code, duel in seats
        if not name
    ][-SHOWN:]


def _nights(player: Player) -> list[Banner]:
    entries = Entrant.objects.filter(player=player, status__in=("", "paused")).values("night")
    nights = Night.objects.filter(Q(pk__in=entries) | Q(host=player), ended=None).order_by("-pk")
    return [
        Banner(
            "You", "are at a game night.", reverse("night", args=[code]), "To the night", "crown"
        )
        for code in nights.values_list("code", flat=True)[:SHOWN]
    ]
