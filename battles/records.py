"""What a battle stores as JSON. Stored battles must always open, so new fields need defaults."""

from typing import Literal, NamedTuple

from msgspec import Struct, field

from battles.series import Series
from dragons.heroes.names import DRAGON_MASTER
from dragons.rules.combat.events import Event
from dragons.rules.combat.fight import Fighter, Outcome, Rules
from dragons.rules.content import Look
from dragons.rules.dice import Roll

REMATCH_ROUND = 0
ONE_GAME = Series()


class Row(NamedTuple):
    """A `LogRow`, light enough for the path of a round."""

    battle: int
    round: int
    seat: int
    move: int
    target: int
    at: float
    seal: int = 0


class Seat(Struct, frozen=True, omit_defaults=True):
    """Who picks for a fighter. The computer has no player and no hero. See `naming` for names."""

    name: str = DRAGON_MASTER
    player: int = 0
    hero: int = 0


class Setup(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Everything that a battle began with. Later edits to the catalog do not reach it."""

    seats: tuple[Seat, ...]
    fighters: tuple[Fighter, ...]
    scene: Look
    place: str  # Shown above the fight: the format, or the depth and region.
    rules: Rules = field(default_factory=Rules)  # From a factory, so that it is always stored.
    format: int = 0
    rated: bool = False
    difficulty: str = ""
    series: Series = ONE_GAME
    conversation: str = ""  # The chat that it carries on. Without one, its mode may begin one.
    night: str = ""  # The page of the game night that it is part of.
    newcomer: bool = False  # Its end leads to the lesson.

    @property
    def sides(self) -> list[list[int]]:
        """The seats on each side."""
        return [[i for i, f in enumerate(self.fighters) if f.side == side] for side in (0, 1)]


class Round(Struct, frozen=True, array_like=True, gc=False):
    events: list[Event]
    health: list[int]
    rolls: list[Roll]


Discount = Literal["", "guest", "newcomer", "repeat", "ceiling", "struck_off"]


class Rated(Struct, frozen=True, array_like=True):
    """How a duel counted for one player: a share of the usual change, and why it was not all."""

    before: float
    share: float
    why: Discount


class Reward(Struct, frozen=True, omit_defaults=True):
    """What a seat got: experience in tenths, and what its player is told."""

    gained: int = 0
    notes: tuple[Event, ...] = ()
    rating: float | None = None  # Afterwards.
    rated: Rated | None = None


class Payout(Struct, frozen=True):
    lines: tuple[Event, ...]  # The last of the log. These and the notes are in `endings.WORDS`.
    rewards: dict[int, Reward]


ABANDONED = Payout((Event("abandoned", 0),), {})


class Record(Struct, frozen=True):
    """A finished battle, which needs no rules to be shown again."""

    rounds: list[Round]
    outcome: Outcome
    payout: Payout
    ended: float


LoggedPick = tuple[int, int, int, int]  # Its round, seat, move and target.


class Pack(Struct, frozen=True, array_like=True):
    """A finished battle's bulk: its setup and record as they were stored, and its log's picks."""

    setup: str
    record: str
    picks: list[LoggedPick]
