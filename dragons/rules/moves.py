"""What a fighter can do in a round."""

from typing import Literal

from msgspec import Struct

Kind = Literal["melee", "ranged", "fire", "ice", "lightning"]
Status = Literal["burn", "bleed", "chill", "shock"]
Effect = Literal["strike", "feint", "windup", "guard", "heal", "potion", "flee"]

PHYSICAL: tuple[Kind, ...] = ("melee", "ranged")
ELEMENTS: tuple[Kind, ...] = ("fire", "ice", "lightning")
KINDS = PHYSICAL + ELEMENTS
ATTACKS: tuple[Effect, ...] = ("strike", "feint", "windup")
BUILT_IN: tuple[Effect, ...] = ("potion", "flee")  # No move in the catalog has these.


class Move(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A move's numbers. Power is the share blocked for a guard and of full health for a potion."""

    name: str
    effect: Effect = "strike"
    kind: Kind = "melee"
    power: int = 0
    accuracy: int = 100
    priority: int = 0
    mana: int = 0
    cooldown: int = 0
    status: Status | Literal[""] = ""
    status_chance: int = 100
    interrupts: bool = False
    area: bool = False
    id: int = 0
    # A potion is a move that comes from the backpack.
    item: int = 0
    uses: int = 0
    restores: int = 0

    @property
    def attacks(self) -> bool:
        return self.effect in ATTACKS


FLEE = Move("flee", "flee", priority=-10)
BRACE = Move("brace", "guard", power=50, priority=10)
POTION_PRIORITY = 10
