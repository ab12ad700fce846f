"""A challenge's seats, as its page shows them to those who have one and to those who have not."""

from collections.abc import Collection
from typing import Any, Literal, NamedTuple

from django.db.models import QuerySet

from battles.arena import seating
from battles.models import Challenge
from dragons.catalog import snapshot
from dragons.rules.content import Catalog
from dragons.web import attendance
from dragons.web.attendance import Tab
from dragons.web.boards import Board, Parts
from dragons.web.fragments import event, macro
from dragons.web.links import code_in
from dragons.web.sockets import PageSocket

# What the page is for. It is fired as an event, on which a page made for another moves on.
Stage = Literal["free", "seated", "barred", "moved"]


class Viewpoint(NamedTuple):
    stage: Stage
    sitter: seating.Sitter | None
    obstacle: str


def visible() -> QuerySet[Challenge]:
    return Challenge.objects.filter(host__deleted=False).select_related("host", "invited__hero")


def viewpoint(challenge: Challenge, seated: list[seating.Sitter], player: int | None) -> Viewpoint:
    if mine := next((sitter for sitter in seated if sitter.player.pk == player), None):
        closed = seating.why_closed(challenge)
        return Viewpoint(
            "moved" if challenge.state == "begun" else "barred" if closed else "seated",
            mine,
            closed,
        )
    obstacle = seating.obstacle(challenge, seated, player)
    return Viewpoint("barred" if obstacle else "free", None, obstacle)


def _render(name: str, *values: Any) -> str:
    return macro("battles/seats.html", name)(*values)


def _fire(stage: Stage) -> Parts:
    return {"stage": event(stage)}


def parts(
    challenge: Challenge, seated: list[seating.Sitter], view: Viewpoint, catalog: Catalog
) -> Parts:
    if view.stage == "moved":
        return _fire(view.stage)
    party = [(sitter, sitter.shown(catalog)) for sitter in seated]
    others = (sitter.player.pk for sitter in seated if sitter != view.sitter)
    away = [player for player in others if attendance.is_away(seating.tab(challenge, player))]
    return {
        "seats": _render("seats", challenge, party, seating.size(challenge), away, view),
        "obstacle": _render("obstacle", challenge, view.obstacle),
        **_fire(view.stage),
    }


def draw(viewers: Collection[Tab]) -> dict[Tab, Parts]:
    """Three queries, however many challenges are open."""
    codes = {page: code_in(page) for page, _ in viewers}
    catalog, found = snapshot.current(), visible().in_bulk(codes.values(), field_name="code")
    sitters = seating.sitters_at([challenge.pk for challenge in found.values()])
    drawn: dict[tuple[str, Viewpoint], Parts] = {}

    def seen_from(page: str, player: int) -> Parts:
        if (challenge := found.get(codes[page])) is None:
            return _fire("moved")
        seated = sitters[challenge.pk]
        view = viewpoint(challenge, seated, player)
        if (page, view) not in drawn:
            drawn[page, view] = parts(challenge, seated, view, catalog)
        return drawn[page, view]

    return {tab: seen_from(*tab) for tab in viewers}


class SeatsSocket(PageSocket):
    board = Board(draw, rest=0.1)

    async def opened(self) -> None:
        """A newcomer, who is no player yet, may watch the seats too."""
        self.attend(self.page)
        self.board.add(self)
