"""What the bots were told, to be held against what the world stored."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Move(NamedTuple):
    battle: str
    player: str
    round: int
    move: int


class Trade(NamedTuple):
    """What it adds to pack and purse. One whose answer never came may have been made."""

    hero: int
    item: str
    copies: int
    gold: int
    confirmed: bool


@dataclass
class Observations:
    moves: set[Move] = field(default_factory=set)
    endings: dict[tuple[str, str], str] = field(default_factory=dict)  # By battle and player.
    trades: list[Trade] = field(default_factory=list)
    gifts: int = 0  # Each is two of the trades.
    depths: dict[int, int] = field(default_factory=dict)  # The deepest that each hero was shown.
    claims: dict[tuple[int, int], str] = field(default_factory=dict)  # By hero and depth.
    # What each event was said to have done, by hero, depth, and whether it had been answered.
    gains: dict[tuple[int, int, bool], str] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)

    @property
    def purchases(self) -> int:
        """The confirmed trades that were no gift."""
        return sum(trade.confirmed for trade in self.trades) - 2 * self.gifts
