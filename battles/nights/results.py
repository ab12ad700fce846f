"""What a profile tells of a player's game nights."""

from datetime import UTC, datetime
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Subquery

from battles.models import Entrant
from battles.nights.director import KINDS

SHOWN = 10


class Placing(NamedTuple):
    place: int
    field: int
    kind: str
    day: datetime
    code: str  # Only for a viewer who was there, since it opens the night's chat and replays.


def places_of(player_id: int, viewer_id: int | None) -> list[Placing]:
    """The latest first."""
    others = Entrant.objects.filter(night=OuterRef("night"), place__isnull=False)
    placed = Entrant.objects.filter(player=player_id, place__isnull=False).annotate(
        field=Subquery(others.values("night").annotate(count=Count("pk")).values("count")),
        shared=Exists(others.filter(player=viewer_id or 0)),
    )
    columns = "place", "field", "night__kind", "night__ended", "night__code", "shared"
    latest = placed.order_by("-pk").values_list(*columns)[:SHOWN]
    return [
        Placing(place, size, KINDS[kind].name, datetime.fromtimestamp(at, UTC), code if met else "")
        for place, size, kind, at, code, met in latest
    ]
