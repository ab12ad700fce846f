"""What the bots were told, to be held against what the world stored."""

from collections import Counter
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
    # Each of these has a hero, and a name.
    claimed: set[tuple[int, str]] = field(default_factory=set)
    bought: set[tuple[int, str]] = field(default_factory=set)
    events: set[tuple[int, str]] = field(default_factory=set)
    upgrades: Counter[int] = field(default_factory=Counter)  # By hero.
    # What each event was said to have done, by hero, depth, and whether it had been answered.
    gains: dict[tuple[int, int, bool], str] = field(default_factory=dict)
    called: set[tuple[str, str]] = field(default_factory=set)  # A night's page, and a battle.
    places: dict[tuple[str, str], int] = field(default_factory=dict)  # By night and player.
    faults: list[str] = field(default_factory=list)

    @property
    def purchases(self) -> int:
        """The confirmed trades that were no gift."""
        return sum(trade.confirmed for trade in self.trades) - 2 * self.gifts

    @property
    def tally(self) -> dict[str, int]:
        """A run with none of one of these is too short to show anything."""
        return {
            "moves": len(self.moves),
            "endings": len(self.endings),
            "trades": self.purchases,
            "gifts": self.gifts,
            "relics claimed": len(self.claimed),
            "relics bought": len(self.bought),
            "upgrades": self.upgrades.total(),
            "events": len(self.events),
            "outcomes": len(self.gains),
            "places at game nights": len(self.places),
        }
