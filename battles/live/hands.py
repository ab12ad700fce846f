"""A duellist's moves and passive, for their foe and for spectators. They tell of no pick."""

from functools import lru_cache

from battles.live.parts import Part
from dragons.rules.combat.fight import Fight, Fighter, Stats
from dragons.rules.combat.previews import Previews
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

    def seen_by(self, viewer: int | None, fight: Fight, previews: Previews) -> dict[str, Part]:
        if fight is not self.fight:
            self.fight, self.parts = fight, []
            for seat, state in enumerate(fight.states):
                # Each move is ready, or waits for some rounds, or else for something but time.
                moves = zip(state.ready_at, previews.of(fight, seat).obstacles, strict=True)
                waits = [max(0, at - fight.round) if why else None for at, why in moves]
                self.parts.append((self.drawn[seat], *_waits(seat, *waits)))
        first, second = self.parts
        return {"hand-0": first if viewer != 0 else "", "hand-1": second if viewer != 1 else ""}
