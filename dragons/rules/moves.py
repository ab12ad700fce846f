"""What a fighter can do in a round."""

from typing import Literal

from msgspec import Struct

from dragons.rules.effects import Effect, Status

Kind = Literal["melee", "ranged", "fire", "ice", "lightning"]
Stance = Literal["strike", "feint", "windup", "guard", "heal", "potion", "raise", "flee"]

PHYSICAL: tuple[Kind, ...] = ("melee", "ranged")
ELEMENTS: tuple[Kind, ...] = ("fire", "ice", "lightning")
KINDS = PHYSICAL + ELEMENTS
ATTACKS: tuple[Stance, ...] = ("strike", "feint", "windup")
BUILT_IN: tuple[Stance, ...] = ("potion", "raise", "flee")  # No move in the catalog has these.
STANCE_NAMES: dict[Stance, str] = {
    "strike": "strike", "feint": "feint", "windup": "wind-up", "guard": "guard", "heal": "heal",
    "potion": "potion",
}  # fmt: skip
MAX_GUARD = 90
PLAIN_DAMAGE = 10.0  # The damage statistic at which a move deals exactly its power.


class Move(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A move's numbers. Power is the share blocked for a guard and of full health for a potion."""

    name: str
    stance: Stance = "strike"
    kind: Kind = "melee"
    power: int = 0
    accuracy: int = 100
    priority: int = 0
    mana: int = 0
    cooldown: int = 0
    status: Status | None = None
    status_chance: int = 100
    interrupts: bool = False
    area: bool = False
    effects: tuple[Effect, ...] = ()  # They hold from when it is used to the end of that round.
    id: int = 0
    # A potion is a move that comes from the backpack.
    item: int = 0
    uses: int = 0
    restores: int = 0
    grazes: int = 0  # Against a party: the percentage of its power that reaches every other foe.

    @property
    def attacks(self) -> bool:
        return self.stance in ATTACKS

    @property
    def helps(self) -> bool:
        """Whether it does something for the one ally at whom it is aimed."""
        return not (self.attacks or self.area) and bool(self.power or self.restores)


FLEE = Move("flee", "flee", priority=-10)
RAISE = Move("raise ally", "raise", power=50, priority=-5)  # Its power is the share given.
IDLE = Move("wait", "guard")
POTION_PRIORITY = 10
