"""A mode is one kind of battle. Code and templates ask it, and never test its key."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from battles.records import Payout, Setup
from dragons.heroes.models import Hero
from dragons.rules.combat.fight import Fight, Outcome, Pick

if TYPE_CHECKING:
    from battles.match import Match


class Link(NamedTuple):
    label: str
    path: str
    primary: bool = False
    posts: bool = False  # It starts something, so it is a button, and only for who fought.


@dataclass(frozen=True, kw_only=True)
class Mode:
    key: str  # Stored with each battle.
    name: str
    opening: Callable[[Setup], Sequence[str]]  # The first lines of the log.
    pay: "Callable[[Match, Outcome, dict[int, Hero]], Payout]"  # Given the locked heroes by seat.
    onward: Callable[[Setup, Outcome], Sequence[Link]]  # What the ending offers.
    rematch: "Callable[[Match], Match] | None" = None
    rematch_name: str = "Rematch"
    part_of_a_run: bool = False  # It leads on by itself, and is on no profile.
    # A duel with nothing at stake, so it is coached, and gives way to a game night's match.
    practice: bool = False
    kept: bool = False  # It waits however long its heroes are gone.
    forgiving: bool = False  # Running out of time costs a turn, and not the battle.
    # It picks for whoever is late or away. With one, a round's clock starts at its first pick.
    stand_in: Callable[[Fight, int, Mapping[int, Pick]], Pick] | None = None
    open_hands: bool = False  # Each duellist is shown the other's moves.
    chat: bool = False
    surrender: bool = False
    review: bool = False


MODES: dict[str, Mode] = {}


def register(mode: Mode) -> Mode:
    MODES[mode.key] = mode
    return mode


def choices() -> list[tuple[str, str]]:
    return [(mode.key, mode.name) for mode in MODES.values()]
