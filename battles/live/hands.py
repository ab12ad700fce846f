"""A duellist's moves and passive, for their foe and for spectators. They tell of no pick."""

from functools import lru_cache

from battles.live.parts import Part
from dragons.rules.combat.fight import Fight, Fighter, Stats, obstacles
from dragons.rules.content import Passive
from dragons.rules.moves import Kind, Move
from dragons.web.fragments import macro

TEMPLATE = "battles/hands.html"


@lru_cache(maxsize=512)
def _drawn(
    seat: int, moves: tuple[Move, ...], passive: Passive | None, *damage: tuple[Kind, float]
) -> str:
    return str.__str__(macro(TEMPLATE, "hand")(seat, moves, passive, Stats(0, 0, 0, dict(damage))))


@lru_cache(maxsize=4096)
def _waits(seat: int, *waits: int | None) -> tuple[str, ...]:
    return tuple(str.__str__(macro(TEMPLATE, "wait")(seat, *each)) for each in enumerate(waits))


class Hands:
    """What never changes is drawn once. A frame carries only the waits that have."""

    def __init__(self, fighters: tuple[Fighter, ...]) -> None:
        self.drawn = [
            _drawn(seat, each.moves, each.passive, *each.stats.damage.items())
            for seat, each in enumerate(fighters)
        ]
        self.fight: Fight | None = None
        self.parts: list[Part] = []

    def seen_by(self, viewer: int | None, fight: Fight) -> dict[str, Part]:
        if fight is not self.fight:
            self.fight, self.parts = fight, [self._hand(fight, seat) for seat in (0, 1)]
        first, second = self.parts
        return {"hand-0": first if viewer != 0 else "", "hand-1": second if viewer != 1 else ""}

    def _hand(self, fight: Fight, seat: int) -> Part:
        """Each move is ready, or waits for some rounds, or else for something other than time."""
        moves = zip(fight.states[seat].ready_at, obstacles(fight, seat), strict=True)
        waits = [max(0, at - fight.round) if why else None for at, why in moves]
        return self.drawn[seat], *_waits(seat, *waits)
