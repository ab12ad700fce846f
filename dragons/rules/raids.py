"""A party of heroes, and the elder dragon that is scaled to meet them."""

from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from dragons.rules.ai import practice
from dragons.rules.combat.fight import MAX_SIDE, Fighter
from dragons.rules.combat.fighters import hero_fighter, monster_fighter
from dragons.rules.combat.parties import USUAL_BULK, Scale, lent
from dragons.rules.content import Catalog, Monster, offered
from dragons.rules.heroes.hero import Hero
from dragons.rules.heroes.sheet import sheet_for
from dragons.rules.refusal import Refused

MIN_PARTY = 2
ROUNDS = 10  # How long a raid is meant to last.
# The catalog gives an elder's health for each hero, and its might and experience, against these
# and USUAL_BULK.
USUAL_PACE, USUAL_LEVEL = 40, 2
LEECHING_ROUNDS = 3  # Those in which a hero attacks and has wounds to mend.
BOLSTER = 0.8  # No hero fights with less than this share of the best one's bulk or pace.
OWN_GUARDS = (1.0, 1.85, 2.35)  # What no, one, or more guards of their own make of a hero's bulk.
SCALES = {2: Scale(0.785, 1.0, 1.0), 3: Scale(0.945, 1.14, 1.11), 4: Scale(1.02, 1.33, 1.22)}


class Strength(Struct, frozen=True):
    bulk: float  # The damage, before armor, that it takes to fell a hero.
    pace: float  # The damage that they deal in a round.


def elders(catalog: Catalog) -> list[Monster]:
    return [monster for monster in offered(catalog.monsters) if monster.role == "elder"]


def raid_fighters(heroes: Sequence[Hero], elder: Monster, catalog: Catalog) -> tuple[Fighter, ...]:
    """The heroes in order, each with the party's moves after their own, and then the elder."""
    if not MIN_PARTY <= len(heroes) <= MAX_SIDE:
        raise Refused(f"A raid needs {MIN_PARTY} to {MAX_SIDE} heroes.")
    party, unscaled = [hero_fighter(hero) for hero in heroes], monster_fighter(elder)
    own = [_strength(hero, unscaled) for hero in heroes]
    least = Strength(BOLSTER * max(s.bulk for s in own), BOLSTER * max(s.pace for s in own))
    lifted = [Strength(max(s.bulk, least.bulk), max(s.pace, least.pace)) for s in own]
    party = list(map(_bolstered, party, own, lifted))
    party = [replace(f, moves=f.moves + lent(catalog.party_moves, f, party)) for f in party]
    return (*party, _scaled(elder, lifted, fmean(hero.level for hero in heroes)))


def _strength(raider: Hero, dragon: Fighter) -> Strength:
    hero, leech = hero_fighter(raider), int(sheet_for(raider)["leech"].total)
    pace = max(1, practice.pace(hero, dragon, ROUNDS))
    health = hero.stats.health + LEECHING_ROUNDS * pace * leech / 100
    health *= OWN_GUARDS[min(2, sum(move.stance == "guard" for move in hero.moves))]
    return Strength(health / _share_taken(hero, dragon), pace)


def _share_taken(hero: Fighter, dragon: Fighter) -> float:
    """How much of the dragon's damage gets through a hero's armor and resistances."""
    bare = replace(hero, stats=replace(hero.stats, protection=0, resistance={}))
    taken, dealt = (
        sum(practice.damage_rate(bout, 0, index, 1) for index in range(len(dragon.moves)))
        for bout in (practice.bout(dragon, hero), practice.bout(dragon, bare))
    )
    return taken / dealt if dealt else 1


def _bolstered(hero: Fighter, own: Strength, lifted: Strength) -> Fighter:
    """A blow that a veteran would notice must not fell the newcomer beside them."""
    if lifted == own:
        return hero
    health = round(hero.stats.health * lifted.bulk / own.bulk)
    damage = {kind: amount * lifted.pace / own.pace for kind, amount in hero.stats.damage.items()}
    return replace(hero, stats=replace(hero.stats, health=health, damage=damage))


def _scaled(elder: Monster, party: Sequence[Strength], level: float) -> Fighter:
    toughness = sum(hero.pace for hero in party) / USUAL_PACE
    scale, might = SCALES[len(party)], fmean(hero.bulk for hero in party) / USUAL_BULK
    dragon = monster_fighter(elder, scale.health * toughness, might)
    experience = round(dragon.experience * level / USUAL_LEVEL)
    return replace(
        dragon, moves=scale.moves(dragon.moves), experience=experience, title="Elder dragon"
    )
