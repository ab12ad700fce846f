"""What a party changes in a fight: the moves lent to its heroes, and the size of its foes."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from dragons.rules.combat.fight import Fighter
from dragons.rules.combat.fighters import delver
from dragons.rules.content import Catalog
from dragons.rules.effects import Effect
from dragons.rules.heroes.hero import Hero
from dragons.rules.moves import KINDS, PLAIN_DAMAGE, RAISE, Move

USUAL_BULK = 85  # The health against which the catalog gives a lent heal's power.


def _times(move: Move, factor: float) -> Move:
    return replace(move, power=max(1, round(move.power * factor)))


class Scale(NamedTuple):
    """The factors on a monster that meets a party of some size."""

    health: float  # For each hero.
    focus: float  # Its blows at one hero.
    sweep: float  # Its blows at all of them.

    def moves(self, moves: Sequence[Move]) -> tuple[Move, ...]:
        return tuple(
            _times(move, self.sweep if move.area else self.focus) if move.attacks else move
            for move in moves
        )


SCALES = {2: Scale(1.1, 1.5, 1.15), 3: Scale(1.15, 1.85, 1.2), 4: Scale(1.2, 2.1, 1.25)}
# A blow at one hero grazes the rest, so whoever shields its target shields them all.
GRAZE = 35  # Percent.
WILD_SWING = Effect(
    "wild swing", "hit", "damage", GRAZE, "share", target="other_foes", condition="aimed"
)


def lent(moves: Sequence[Move], hero: Fighter, party: Sequence[Fighter]) -> tuple[Move, ...]:
    """A party's moves use a hero's best kind of damage, and heal in step with its health."""
    kind = max(KINDS, key=hero.stats.damage.__getitem__)
    health = fmean(fighter.stats.health for fighter in party)
    healing = health / USUAL_BULK * PLAIN_DAMAGE / max(1, hero.stats.damage[kind])
    return tuple(
        _times(replace(move, kind=kind), healing if move.stance == "heal" else 1) for move in moves
    )


def delve_fighters(
    heroes: Sequence[Hero], foes: Sequence[Fighter], catalog: Catalog
) -> tuple[Fighter, ...]:
    """The heroes in order, and then the foes in order, scaled to however many the heroes are."""
    party = [delver(hero) for hero in heroes]
    if len(party) == 1:
        return *party, *foes

    def equipped(hero: Hero, fighter: Fighter) -> Fighter:
        moves, own = catalog.party_moves_of.get(hero.hero_class.id, ()), len(hero.carried)
        added = (*lent(moves, fighter, party), RAISE)
        return replace(fighter, moves=(*fighter.moves[:own], *added, *fighter.moves[own:]))

    return *map(equipped, heroes, party), *(_scaled(foe, len(party)) for foe in foes)


def _scaled(foe: Fighter, size: int) -> Fighter:
    """Even the Dragon Master tells a party what he will do, and to whom."""
    scale = SCALES[size]
    bulk = size * scale.health
    moves = tuple(_times(m, bulk) if m.stance == "heal" else m for m in scale.moves(foe.moves))
    health, effects = round(foe.stats.health * bulk), (*foe.stats.effects, WILD_SWING)
    stats = replace(foe.stats, health=health, effects=effects)
    return replace(foe, stats=stats, moves=moves, tactic=foe.tactic or "random")
