"""A party of heroes and the elder dragon that is scaled to meet them."""

from collections.abc import Sequence
from statistics import fmean

from msgspec.structs import replace

from dragons.rules import sparring
from dragons.rules.content import Catalog, Monster, offered
from dragons.rules.fight import MAX_SIDE, Fighter
from dragons.rules.fighters import PLAIN_DAMAGE, hero_fighter, monster_fighter
from dragons.rules.hero import Hero
from dragons.rules.moves import ATTACKS, KINDS, Move
from dragons.rules.refusal import Refused

MIN_PARTY = 2
ROUNDS = 10  # Over which a hero's damage is measured.
# An elder's numbers in the catalog are those for each hero who is this strong.
USUAL_HEALTH, USUAL_PACE, USUAL_LEVEL = 85, 40, 2
BOLSTER = 0.8  # No hero fights with less than this share of the best one's health or damage.
# By the party's size: the elder's health for each hero, and the weight of a blow aimed at one.
STAMINA = {2: 0.8, 3: 1.0, 4: 1.1}
FOCUS = {2: 1.0, 3: 1.4, 4: 1.8}


def elders(catalog: Catalog) -> list[Monster]:
    return [monster for monster in offered(catalog.monsters) if monster.role == "elder"]


def raid_fighters(heroes: Sequence[Hero], elder: Monster, catalog: Catalog) -> tuple[Fighter, ...]:
    """The heroes in order, each with the party's moves after their own, and then the elder."""
    if not MIN_PARTY <= len(heroes) <= MAX_SIDE:
        raise Refused(f"A raid needs {MIN_PARTY} to {MAX_SIDE} heroes.")
    dragon, size = monster_fighter(elder), len(heroes)
    party = [hero_fighter(hero) for hero in heroes]
    paces = [max(1, sparring.pace(fighter, dragon, ROUNDS)) for fighter in party]
    bulks = [fighter.stats.health / _share_taken(fighter, dragon) for fighter in party]
    lifts = [(_lift(b, bulks), _lift(p, paces)) for b, p in zip(bulks, paces, strict=True)]
    party = [_bolstered(fighter, *lift) for fighter, lift in zip(party, lifts, strict=True)]
    bulk = fmean(bulk * _lift(bulk, bulks) for bulk in bulks)
    pace = fmean(pace * _lift(pace, paces) for pace in paces)
    health = fmean(fighter.stats.health for fighter in party)
    party = [
        replace(f, moves=(*f.moves, *(_lent(m, f, health) for m in catalog.party_moves)))
        for f in party
    ]
    dragon = monster_fighter(elder, size * STAMINA[size] * pace / USUAL_PACE, bulk / USUAL_HEALTH)
    moves = tuple(
        replace(m, power=round(m.power * FOCUS[size])) if m.effect in ATTACKS and not m.area else m
        for m in dragon.moves
    )
    experience = round(dragon.experience * fmean(hero.level for hero in heroes) / USUAL_LEVEL)
    return (*party, replace(dragon, moves=moves, experience=experience, title="Elder dragon"))


def _share_taken(hero: Fighter, dragon: Fighter) -> float:
    """How much of the dragon's damage gets through a hero's armor and resistances."""
    bare = replace(hero, stats=replace(hero.stats, protection=0, resistance={}))
    moves = range(len(dragon.moves))
    taken, dealt = (
        sum(sparring.damage_rate(bout, 0, index, 1) for index in moves)
        for bout in (sparring.bout(dragon, hero), sparring.bout(dragon, bare))
    )
    return taken / dealt if dealt else 1


def _lift(mine: float, everyone: Sequence[float]) -> float:
    return max(1, BOLSTER * max(everyone) / mine)


def _bolstered(fighter: Fighter, health: float, might: float) -> Fighter:
    stats = fighter.stats
    damage = {kind: amount * might for kind, amount in stats.damage.items()}
    return replace(
        fighter, stats=replace(stats, health=round(stats.health * health), damage=damage)
    )


def _lent(move: Move, fighter: Fighter, health: float) -> Move:
    kind = max(KINDS, key=fighter.stats.damage.__getitem__)
    if move.effect != "heal":
        return replace(move, kind=kind)
    power = move.power * health / USUAL_HEALTH * PLAIN_DAMAGE / max(1, fighter.stats.damage[kind])
    return replace(move, kind=kind, power=max(1, round(power)))
