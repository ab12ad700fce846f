"""The fighters of a room, for however many heroes open its door."""

from collections.abc import Sequence

from msgspec.structs import replace

from dragons.rules.combat.fight import Fighter
from dragons.rules.combat.fighters import delver
from dragons.rules.combat.parties import Scale, lent, times
from dragons.rules.content import Catalog
from dragons.rules.dungeon.rooms import grown
from dragons.rules.heroes.hero import Hero
from dragons.rules.moves import RAISE, Move

# At the entrance, where a party has not yet learned to help itself. Its heroes' builds multiply
# each other, so with each room down its foes' blows and health gain these percentages of that.
SCALES = {2: Scale(1, 1.15, 0.9), 3: Scale(1, 1.3, 0.9), 4: Scale(1, 1.4, 0.9)}
BLOW_GROWTH = {2: 1.65, 3: 3.1, 4: 4.6}
HEALTH_GROWTH = {2: 1.15, 3: 1.85, 4: 2.3}
# A blow at one hero reaches the others at this percentage, or one guard would answer for four.
GRAZE = 50


def delve_fighters(
    heroes: Sequence[Hero], foes: Sequence[Fighter], depth: int, catalog: Catalog
) -> tuple[Fighter, ...]:
    """The heroes in order, and then the foes in order, scaled to however many the heroes are."""
    party = [delver(hero) for hero in heroes]
    if len(party) == 1:
        return *party, *foes

    def equipped(hero: Hero, fighter: Fighter) -> Fighter:
        moves, own = catalog.party_moves_of.get(hero.hero_class.id, ()), len(hero.carried)
        added = (*lent(moves, fighter, party), RAISE)
        return replace(fighter, moves=(*fighter.moves[:own], *added, *fighter.moves[own:]))

    return *map(equipped, heroes, party), *scaled(foes, len(party), depth)


def scaled(foes: Sequence[Fighter], size: int, depth: int) -> Sequence[Fighter]:
    """The foes as this many heroes would meet them."""
    return [_scaled(foe, size, depth) for foe in foes] if size > 1 else foes


def _scaled(foe: Fighter, size: int, depth: int) -> Fighter:
    """Even the Dragon Master tells a party what he will do, and to whom."""
    first, might = SCALES[size], grown(BLOW_GROWTH[size], depth)
    scale = first._replace(focus=first.focus * might, sweep=first.sweep * might)
    bulk = size * scale.health * grown(HEALTH_GROWTH[size], depth)

    def widened(move: Move) -> Move:
        if move.attacks and not move.area:
            return replace(move, grazes=GRAZE)
        return times(move, bulk) if move.stance == "heal" else move

    moves = tuple(map(widened, scale.moves(foe.moves)))
    stats = replace(foe.stats, health=round(foe.stats.health * bulk))
    return replace(foe, stats=stats, moves=moves, tactic=foe.tactic or "random")
