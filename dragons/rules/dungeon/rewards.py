"""The relics that a room offers once it is taken."""

from dragons.rules.content import Catalog
from dragons.rules.dice import SeededDice
from dragons.rules.dungeon.rooms import Room
from dragons.rules.heroes import relics
from dragons.rules.heroes.hero import Hero

# For each kind of room that offers relics, how many of the three are of a dragon's own.
DRAGONS_OWN = {"elite": 0, "dragon": 1, "hoard": 2}


def offer_in(hero: Hero, seed: str, room: Room, catalog: Catalog, *, party: bool = False) -> Hero:
    """The entrance offers the start of each of the class's builds. A new offer ends the last."""
    if room.kind != "entrance" and room.kind not in DRAGONS_OWN:
        return hero
    dice, usual = (
        SeededDice(seed, f"relics:{room.depth}:{room.door}"),
        relics.pool(hero, catalog, "elite"),
    )
    if room.kind == "entrance":
        builds = dict.fromkeys(relic.build for relic in usual if relic.build)
        return relics.offer_from(hero, [[r for r in usual if r.build == b] for b in builds], dice)
    rare = [relics.pool(hero, catalog, "dragon")] * DRAGONS_OWN[room.kind]
    if party:
        rare.insert(0, relics.pool(hero, catalog, "party"))
    return relics.offer(hero, usual, dice, rare)
