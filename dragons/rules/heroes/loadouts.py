"""Loadouts: the default, a player's own, the Dragon Master's, and those that are dealt."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from dragons.rules.content import Catalog, Kit, Loadout, offered
from dragons.rules.moves import Move
from dragons.rules.refusal import Refused

BASIC = "basic strike"
CODE = "[0-9]{1,12}(?:-[0-9]{1,12}){1,60}"  # The ids of a kit, a passive and the moves.


def kits_in(catalog: Catalog) -> list[Kit]:
    """Those on offer to everyone. A retired class's is, only if there is no other."""
    if not (kits := offered(catalog.kits)):
        raise Refused("The host has taken every kit out of the game.")
    return [kit for kit in kits if not catalog.classes[kit.hero_class_id].retired] or kits


def default(kit: Kit) -> Loadout:
    passive_id = kit.passives[0].id if kit.passives else 0
    moves = tuple([move.id for move in kit.moves])
    return Loadout(name=kit.name, kit_id=kit.id, passive_id=passive_id, moves=moves)


def default_for(hero_class_id: int, catalog: Catalog) -> Loadout:
    """The class's own, or else that of the first class that has a kit."""
    own = [kit for kit in offered(catalog.kits) if kit.hero_class_id == hero_class_id]
    return default((own or kits_in(catalog))[0])


def code(loadout: Loadout) -> str:
    """What is stored, and what a link holds."""
    return "-".join(map(str, (loadout.kit_id, loadout.passive_id, *loadout.moves)))


def decoded(text: str, name: str = "") -> Loadout:
    kit_id, passive_id, *moves = map(int, text.split("-"))
    return Loadout(name=name, kit_id=kit_id, passive_id=passive_id, moves=tuple(moves))


def flaw(loadout: Loadout, kit: Kit) -> str:
    """Why it cannot be fought with, or nothing if it can."""
    pool, picked = kit.pool, set(loadout.moves)
    if not picked <= pool.keys():
        return f"One of those moves is not in the {kit.name}'s kit."
    if not len(picked) == len(loadout.moves) == len(kit.moves):
        return f"Pick {len(kit.moves)} different moves. That is {len(picked)}."
    if loadout.passive_id not in ([each.id for each in kit.passives] or [0]):
        return f"Pick one of the {kit.name}'s passives."
    if not any(role(pool[pk]) == BASIC for pk in picked) and BASIC in map(role, kit.moves):
        return "Pick a basic strike: one that is always ready."
    return ""


def mended(loadout: Loadout, catalog: Catalog) -> Loadout | None:
    """With the default in place of whatever the host has taken out since. None if its kit is."""
    if (kit := catalog.kits.get(loadout.kit_id)) is None or kit.retired:
        return None
    if not flaw(loadout, kit):
        return loadout
    usual, pool = default(kit), kit.pool
    moves = [pk for pk in dict.fromkeys(loadout.moves + usual.moves) if pk in pool]
    if loadout.passive_id not in (each.id for each in kit.passives):
        loadout = replace(loadout, passive_id=usual.passive_id)
    loadout = replace(loadout, moves=tuple(moves[: len(usual.moves)]))
    return replace(loadout, moves=usual.moves) if flaw(loadout, kit) else loadout


def masters(catalog: Catalog) -> list[Loadout]:
    """The Dragon Master's. If he has none, he borrows the defaults."""
    own = (mended(each, catalog) for each in offered(catalog.loadouts))
    return [each for each in own if each] or [default(kit) for kit in kits_in(catalog)]


def role(move: Move) -> str:
    """What a move is for. A heal is a special, as is any strike that is not always ready."""
    if move.interrupts:
        return "interrupt"
    if move.stance in ("strike", "heal"):
        return "special" if move.cooldown or move.mana or not move.attacks else BASIC
    return move.stance


def in_order(kit: Kit, moves: Iterable[int]) -> tuple[int, ...]:
    """As the default has them, so that a guard is where a player's thumb expects it."""
    pool = kit.pool
    roles, ids = [role(move) for move in pool.values()], list(pool)
    return tuple(sorted(moves, key=lambda pk: (roles.index(role(pool[pk])), ids.index(pk))))


def carrying(kit: Kit, move_id: int) -> Loadout:
    """The default with this move, in place of its last of the same role, or else of its last."""
    usual = default(kit)
    if move_id in usual.moves:
        return usual
    alike = [move.id for move in kit.moves if role(move) == role(kit.pool[move_id])]
    out = (alike or usual.moves)[-1]
    return replace(usual, moves=tuple(move_id if pk == out else pk for pk in usual.moves))


def dealt(kit: Kit, random: Random) -> Loadout:
    """Each of the default's moves gives way to any of the same role, so no hand lacks an answer."""
    left, moves = kit.pool, []
    for usual in kit.moves:
        moves.append(random.choice([pk for pk, move in left.items() if role(move) == role(usual)]))
        del left[moves[-1]]
    passive_id = random.choice(kit.passives).id if kit.passives else 0
    hand = Loadout(kit_id=kit.id, passive_id=passive_id, moves=tuple(moves))
    return default(kit) if flaw(hand, kit) else hand
