"""The spellbook: upgrading a move, and choosing those that are carried into a fight."""

from collections.abc import Iterable

from msgspec.structs import replace

from dragons.rules.content import Catalog, Upgrade
from dragons.rules.heroes.hero import MOST_CARRIED, Hero
from dragons.rules.moves import Move
from dragons.rules.refusal import Refused


def upgrades_on_offer(hero: Hero, catalog: Catalog) -> list[tuple[Move, Upgrade]]:
    """Each way to better each move that has no upgrade yet."""
    done = dict(hero.upgrades)
    return [
        (move, catalog.upgrades[upgrade_id])
        for move in hero.known
        if move.id not in done
        for upgrade_id in catalog.upgrades_of.get(move.id, ())
    ]


def with_upgrade(hero: Hero, move: Move, better: Upgrade) -> Hero:
    return replace(hero, upgrades=(*hero.upgrades, (move.id, better)))


def upgrade(hero: Hero, move_id: int, upgrade_id: int, catalog: Catalog) -> Hero:
    for move, better in upgrades_on_offer(hero, catalog):
        if (move.id, better.id) == (move_id, upgrade_id):
            return with_upgrade(hero, move, better)
    raise Refused("That upgrade is not on offer.")


def has_free_attack(moves: Iterable[Move]) -> bool:
    return any(move.attacks and not move.mana for move in moves)


def carrying(hero: Hero, move_ids: set[int]) -> Hero:
    """The hero who takes just these moves into a fight."""
    chosen = [move for move in hero.moves if move.id in move_ids]
    if len(chosen) < len(move_ids):
        raise Refused(f"{hero.name} does not know that move.")
    if len(chosen) > MOST_CARRIED:
        raise Refused(f"{hero.name} can carry {MOST_CARRIED} moves. Leave one behind first.")
    if not has_free_attack(chosen):
        raise Refused(f"{hero.name} must carry an attack that costs no mana.")
    return replace(hero, shelved=tuple(m.id for m in hero.moves if m.id not in move_ids))


def leaving(hero: Hero, move_id: int) -> Hero:
    """Without this move in fights. The next for which there was no room takes its place."""
    kept = [move.id for move in hero.wanted if move.id != move_id]
    left = carrying(hero, set(kept[:MOST_CARRIED]))
    return replace(left, shelved=tuple(pk for pk in left.shelved if pk not in kept))
