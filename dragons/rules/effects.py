"""Statuses and effects: the rules that a catalog adds to a fight, as values."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Colour = Literal["orange", "red", "yellow", "green", "blue", "purple", "white"]

NOW = "now"  # The moment of an effect that an event lists, which acts outside any fight.


class Status(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """Something that a fighter has for a few rounds. All but the counts are percentages.

    Its strength is the blow that left it, or the amount of the effect that gave it.
    """

    name: str  # "burn"
    adjective: str  # "burning"
    arrival: str  # "is set on fire"
    icon: str
    colour: Colour
    rounds: int  # After the one in which it is given.
    stacks: int = 1
    damage: int = 0  # Of its strength, each round.
    absorbs: int = 0  # Of its strength, in all.
    dealt: int = 0  # More or less, for each stack, as are the next two.
    taken: int = 0
    healing: int = 0
    stuns: bool = False
    immunity: int = 0  # Rounds after it in which, as while it lasts, it cannot be given again.
    effects: "tuple[Effect, ...]" = ()
    id: int = 0


class Effect(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A sentence: at a moment, if a condition holds, do an action to someone.

    `when` is a key of `moments.MOMENTS`, `condition` of `conditions.CONDITIONS`, and `action`,
    `measure` and `target` of the tables in `actions`. At `NOW`, `action` is one of `OUTCOMES`.
    """

    name: str
    when: str
    action: str
    amount: int = 0
    measure: str = "points"
    status: Status | None = None
    target: str = "self"
    condition: str = ""
    condition_number: int = 0
    condition_status: Status | None = None
    chance: int = 100
    limit: int = 0  # Times in a fight, or 0 for no limit.
    source: str = ""  # The item, perk or status that lists it, which the log names when it acts.
    id: int = 0

    @property
    def key(self) -> tuple[str, str]:
        return self.source, self.name


def sourced(effects: Iterable[Effect], source: str) -> tuple[Effect, ...]:
    return tuple(replace(effect, source=source) for effect in effects)


def statuses_under(status: Status | None, effects: Iterable[Effect]) -> Iterator[Status]:
    """This status, those that these effects name, and all that they lead to."""
    if status:
        yield status
        yield from statuses_under(None, status.effects)
    for effect in effects:
        yield from statuses_under(effect.status, ())
