"""What a hero is worth to a careful player, and so what an event's choice is."""

from collections.abc import Sequence
from math import log, sqrt

from dragons.rules.ai.worth import advantage
from dragons.rules.combat import damage
from dragons.rules.combat.fight import RULES
from dragons.rules.combat.fighters import stats_for
from dragons.rules.content import Catalog, Choice
from dragons.rules.dice import D100, QuickDice
from dragons.rules.dungeon import room_events
from dragons.rules.dungeon.outcomes import Visitor
from dragons.rules.dungeon.rooms import grown
from dragons.rules.heroes.hero import Hero
from dragons.rules.heroes.sheet import limits_of
from dragons.rules.moves import ATTACKS, ELEMENTS
from dragons.rules.simulate.careful_builds import relic_gain, upgrade_gain

PHYSICAL_SHARE = 0.65  # Of the damage that monsters deal.
NEW_MOVE = 1.08
# As shares of the hero's strength: full health, a room's gold, a thing found, a level, a promise.
HEALTH, PURSE, THING, LEVEL, HOPE = 0.3, 0.003, 0.015, 0.1, 0.08
# What a relic or an upgrade adds to a seasoned hero, against what it adds to a new one.
PICKS = 0.4


def worth(hero: Hero) -> float:
    """Damage times the damage that the hero can take: how much of a fight they are good for."""
    stats = stats_for(hero)
    blows = [
        (damage.force(move, stats) * move.accuracy, move.mana or move.cooldown)
        for move in hero.known
        if move.stance in ATTACKS and move.stance != "windup"
    ]
    best = max((blow for blow, _ in blows), default=1)
    steady = max((blow for blow, limited in blows if not limited), default=1)
    resisted = sum(stats.resistance.values()) / len(ELEMENTS) / 100
    armor = damage.through_armor(stats.protection, RULES.armor_most)
    taken = PHYSICAL_SHARE * armor + (1 - PHYSICAL_SHARE) * max(0.25, 1 - resisted)
    extras = 1 + 2 * stats.regain / 100
    # Relics and moves are judged in bouts of their own, when they are picked.
    relic_names = {relic.name for relic in hero.relics}
    if effects := tuple(effect for effect in stats.effects if effect.source not in relic_names):
        extras *= advantage(effects, hero.hero_class.moves)
    return (best + 2 * steady) * stats.health / taken * extras * NEW_MOVE ** len(hero.moves)


def strength(visitor: Visitor) -> float:
    """All that a hero has but health, with what lies on the floor, as a logarithm."""
    hero, pacing = visitor.hero, visitor.catalog.pacing
    purse = max(1, pacing.room_gold) * grown(pacing.gold_growth, visitor.depth)
    known = {move.id: move for move in hero.known}
    picks = [relic_gain(hero, relic) for relic in hero.relics]
    picks += [upgrade_gain(hero, (known[pk], way)) for pk, way in hero.upgrades if pk in known]
    picks += [max((relic_gain(hero, relic) for relic in hero.offer), default=0)]
    return (
        log(max(1, worth(hero)))
        + PURSE * hero.gold / purse
        + THING * (len(visitor.floor) + len(hero.items))
        + LEVEL * sqrt(hero.experience / 250)
        + PICKS * sum(picks)
    )


def health_of(hero: Hero) -> float:
    return hero.health / limits_of(hero)[0]


def gains(catalog: Catalog, depth: int, hero: Hero, choices: Sequence[Choice]) -> list[float]:
    """What each choice adds to a hero, as a share. It is tried with other dice than the run's."""

    def value(choice: Choice | None, *, failed: bool = False) -> float:
        visitor = Visitor(hero, depth, catalog, QuickDice(depth))
        if choice:
            room_events.resolve(visitor, choice, failed=failed)
        return strength(visitor) + HEALTH * sqrt(health_of(visitor.hero))

    unchanged = value(None)

    def expected(choice: Choice) -> float:
        risk, success = 1 - choice.chance / D100, value(choice)
        # One who pays now for something later trusts the story to repay it.
        hope = HOPE * (choice.sequel_id is not None and success < unchanged)
        return (1 - risk) * (success + hope) + (risk and risk * value(choice, failed=True))

    return [expected(choice) - unchanged for choice in choices]
