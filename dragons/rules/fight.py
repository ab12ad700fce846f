"""A fight between two sides: who is in it, how they stand, and what they may pick."""

from typing import Literal

from msgspec import Struct

from dragons.rules.content import Look, Tactic
from dragons.rules.hero import Hero
from dragons.rules.moves import Kind, Move, Status

MAX_SIDE = 4
MAX_ROUNDS = 200

# Picks that are no move of the fighter's.
TIMEOUT = -1
WAIT = -2
NOBODY = -1

How = Literal["knockout", "draw", "cap", "flight", "timeout", "surrender", "abandoned"]


class Stats(Struct, frozen=True, omit_defaults=True):
    """The totals that count in a fight. Resistances, leech and thorns are percentages."""

    health: int
    mana: int
    speed: int
    damage: dict[Kind, float]
    protection: float = 0
    resistance: dict[Kind, float] = {}
    regain: int = 0
    leech: int = 0
    thorns: int = 0


class Fighter(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One seat, as the fight began."""

    name: str
    side: int
    look: Look
    stats: Stats
    moves: tuple[Move, ...]
    experience: int = 0
    title: str = ""
    # Set when wounds carry in from before.
    health: int | None = None
    mana: int | None = None
    # Set when gear wears, so that statistics can follow a break.
    hero: Hero | None = None
    # Set for a monster, whose intent is shown. Below half health it uses moves[enraged_from:].
    tactic: Tactic | None = None
    enraged_from: int = 0


class Affliction(Struct, frozen=True):
    status: Status
    until: int
    amount: int = 0


class Condition(Struct, gc=False):
    """How a fighter stands. Only the round being resolved writes to one, on its own copy."""

    stats: Stats
    health: int
    mana: int
    ready_at: tuple[int, ...]  # For each move, the first round in which it can be picked.
    used: tuple[int, ...]
    durability: tuple[int, ...] = ()  # For each piece of `Fighter.hero.worn`.
    afflictions: tuple[Affliction, ...] = ()
    wound_up: int | None = None  # The move that can be unleashed this round.
    enraged: bool = False

    def suffers(self, status: Status) -> bool:
        return bool(self.afflictions) and any(a.status == status for a in self.afflictions)


class Pick(Struct, frozen=True, array_like=True, gc=False):
    move: int
    target: int = NOBODY


class Outcome(Struct, frozen=True):
    how: How
    winner: int | None = None  # A side.


class Fight(Struct, frozen=True):
    """The state before `round` is played. A time-out loses the fight, unless it is `forgiving`."""

    fighters: tuple[Fighter, ...]
    conditions: tuple[Condition, ...]
    round: int = 1
    forgiving: bool = False
    outcome: Outcome | None = None

    def standing(self, side: int | None = None) -> list[int]:
        """The seats that have not fainted, on one side or on both."""
        return [
            seat
            for seat, condition in enumerate(self.conditions)
            if condition.health > 0 and (side is None or self.fighters[seat].side == side)
        ]

    def foes(self, seat: int) -> list[int]:
        return self.standing(1 - self.fighters[seat].side)

    def allies(self, seat: int) -> list[int]:
        return self.standing(self.fighters[seat].side)


def begin(fighters: tuple[Fighter, ...], *, forgiving: bool = False) -> Fight:
    sides = [fighter.side for fighter in fighters]
    if not all(1 <= sides.count(side) <= MAX_SIDE for side in (0, 1)):
        raise ValueError(f"Each side needs 1 to {MAX_SIDE} fighters.")
    conditions = tuple(
        Condition(
            stats=fighter.stats,
            health=fighter.stats.health if fighter.health is None else fighter.health,
            mana=fighter.stats.mana if fighter.mana is None else fighter.mana,
            ready_at=(0,) * len(fighter.moves),
            used=(0,) * len(fighter.moves),
            durability=tuple(o.durability for o in fighter.hero.worn) if fighter.hero else (),
        )
        for fighter in fighters
    )
    return Fight(fighters, conditions, forgiving=forgiving)


def obstacle(fight: Fight, seat: int, index: int) -> str:
    """Why this move cannot be picked now, in a few words, or nothing if it can."""
    move, condition = fight.fighters[seat].moves[index], fight.conditions[seat]
    if condition.wound_up == index:
        return ""
    if (rounds := condition.ready_at[index] - fight.round) > 0:
        return "ready next round" if rounds == 1 else f"ready in {rounds} rounds"
    if move.mana > condition.mana:
        return f"needs {move.mana} mana"
    if move.uses and condition.used[index] >= move.uses:
        return "none left"
    return ""


def legal_moves(fight: Fight, seat: int) -> list[int]:
    """Indexes into the fighter's moves. A fighter who can do nothing else waits."""
    indexes = range(len(fight.fighters[seat].moves))
    return [index for index in indexes if not obstacle(fight, seat, index)] or [WAIT]
