"""Where players stand, and what they have fought."""

from collections import Counter
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q

from battles import naming
from battles.models import Result, Standing
from battles.models.standing import UNPLACED
from battles.modes.ratings import DEVIATIONS

TOP = 100
PLACES = 1000  # No further are counted, so that a large world costs no more.
PAGE = 20
CHARTED = 60
RECENT = 100
RANKED = Q(player__is_active=True, struck_off=False)


class Rung(NamedTuple):
    """A rating is very likely right to within its `margin`. The `place` may be empty."""

    place: str
    player: int
    name: str
    rating: int
    margin: int
    won: int
    lost: int
    drawn: int
    struck_off: bool
    hero_class: int | None
    appearance: str | None


def _standings() -> Any:
    record = "rating", "deviation", "won", "lost", "drawn", "struck_off"
    who = "player", "player__name", "player__hero__hero_class", "player__hero__appearance"
    return Standing.objects.values_list("score", *who, *record, named=True)


def _rung(place: int, row: Any) -> Rung:
    shown = str(place) if place <= PLACES else f"{PLACES}+"
    return Rung(
        place="" if row.struck_off or row.score == UNPLACED else shown,
        player=row.player,
        name=row.player__name,
        rating=round(row.rating),
        margin=round(DEVIATIONS * row.deviation),
        won=row.won,
        lost=row.lost,
        drawn=row.drawn,
        struck_off=row.struck_off,
        hero_class=row.player__hero__hero_class,
        appearance=row.player__hero__appearance,
    )


def top() -> list[Rung]:
    """The best of those who are ranked. Equal scores share a place."""
    best = _standings().filter(RANKED).order_by("-score", "player")[:TOP]
    places: dict[float, int] = {}
    return [_rung(places.setdefault(row.score, index), row) for index, row in enumerate(best, 1)]


def rung_of(player_id: int) -> Rung | None:
    """Nothing before the player's first rated duel."""
    row = _standings().filter(player=player_id).first()
    if row is None:
        return None
    above = Standing.objects.filter(RANKED, score__gt=row.score)
    return _rung(above.values("pk")[:PLACES].count() + 1, row)


def ratings_of(player_id: int) -> list[float]:
    """The rating after each of the latest rated duels, oldest first."""
    rated = Result.objects.filter(player=player_id, rating__isnull=False).order_by("-battle")
    return [rating or 0 for rating in rated.values_list("rating", flat=True)[:CHARTED]][::-1]


def recent_verdicts(player_id: int) -> Counter[str]:
    latest = Result.objects.filter(player=player_id).order_by("-battle")
    return Counter(latest.values_list("verdict", flat=True)[:RECENT])


def past_battles(player_id: int, viewer_id: int | None, before: int | None) -> list[dict[str, Any]]:
    """A page, and one more if there is more. A private one is named only to those who fought it."""
    results = Result.objects.filter(player=player_id).order_by("-battle")
    rows: Any = (results.filter(battle__lt=before) if before else results).values(
        "battle",
        "verdict",
        "rating",
        "share",
        **{name: F(f"battle__{name}") for name in ("code", "setup", "kind", "listed", "started")},
        fought=Exists(Result.objects.filter(player=viewer_id or 0, battle=OuterRef("battle"))),
    )
    page = list(rows[: PAGE + 1])
    return [
        row | ({"title": title} if row["listed"] or row["fought"] else {"code": ""})
        for row, title in zip(page, naming.titles([row["setup"] for row in page]), strict=True)
    ]
