"""A kind of night. Code and templates ask it, and never test its key."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from battles.models import Bout
from battles.nights.state import State, Step
from dragons.rules.nights.places import Score


def _bouts_battles(state: State) -> list[str]:
    return [bout.battle for bout in state.open_bouts if bout.battle]


@dataclass(frozen=True, kw_only=True)
class Kind:
    key: str  # Stored with each night, and the name of the template with its table.
    name: str
    blurb: str
    icon: str
    terms: tuple[str, ...]  # What the host chooses for it.
    pauses: bool = False
    start: Callable[[State], None] = lambda state: None
    steps: Callable[[State], Iterable[Step]]  # What is due. It only reads.
    is_over: Callable[[State], bool]
    scores: Callable[[State], Mapping[int, Score]]  # Of the entrants who have earned a place.
    award: Callable[[State, Bout, str, int], None] | None = None  # A bout, with result and winner.
    table: Callable[[State], Any]  # What its template draws from.
    battles: Callable[[State], list[str]] = _bouts_battles  # The codes of those worth watching.
    way_on: Callable[[State, int], str] = lambda state, entrant: ""  # Where they play, if not here.
    stop: Callable[[State], None] = lambda state: None

    @property
    def duels(self) -> bool:
        """Its players duel, and so need heroes of their own who are free."""
        return "format" in self.terms

    @property
    def timed(self) -> bool:
        """It lasts a set time, in which latecomers may join."""
        return "minutes" in self.terms
