"""What each part of a loadout is worth, fitted to duels, and the best loadout by those figures."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from random import Random

from msgspec.structs import replace

from dragons.rules.content import Kit, Loadout
from dragons.rules.heroes import loadouts

Part = tuple[int, str, Hashable]  # A kit's id, and a move's, a passive's or a role.
Worths = Mapping[Part, float]

DOUBT = 10  # A part is believed as if this many more duels had shown it to be worth nothing.
PASSES = 40


def choices(kit: Kit) -> list[Part]:
    moves: list[Part] = [(kit.id, "move", pk) for pk in kit.pool]
    return moves + [(kit.id, "passive", each.id) for each in kit.passives]


def parts(loadout: Loadout, kit: Kit) -> set[Part]:
    """A role counts once, so that a first guard can be worth more than a second."""
    pool = kit.pool
    return {
        (kit.id, "passive", loadout.passive_id),
        *((kit.id, "move", pk) for pk in loadout.moves),
        *((kit.id, "role", loadouts.role(pool[pk])) for pk in loadout.moves),
    }


def worth(held: set[Part], worths: Worths) -> float:
    return sum(worths.get(part, 0) for part in sorted(held))


def fit(duels: Sequence[tuple[set[Part], set[Part], float]]) -> dict[Part, float]:
    """By ridge regression of the first side's score on the parts in which the two differ."""
    sides: defaultdict[Part, list[tuple[int, int]]] = defaultdict(list)
    for index, (mine, theirs, _) in enumerate(duels):
        for part in mine ^ theirs:
            sides[part].append((index, 1 if part in mine else -1))
    errors = [score - 0.5 for *_, score in duels]
    worths = dict.fromkeys(sorted(sides), 0.0)
    for part in list(worths) * PASSES:
        pull = sum(errors[index] * sign for index, sign in sides[part]) - DOUBT * worths[part]
        worths[part] += (step := pull / (len(sides[part]) + DOUBT))
        for index, sign in sides[part]:
            errors[index] -= step * sign
    return worths


def refit(worths: Worths, foe: set[Part], duels: Sequence[tuple[set[Part], float]]) -> Worths:
    """What each part is worth against one foe: as usual, but for the surprises in these duels."""
    par = worth(foe, worths)
    edges = fit([(held, set(), score - worth(held, worths) + par) for held, score in duels])
    return {**worths, **{part: worths.get(part, 0) + edge for part, edge in edges.items()}}


def _swaps(loadout: Loadout, kit: Kit) -> Iterator[Loadout]:
    for passive in kit.passives:
        yield replace(loadout, passive_id=passive.id)
    for new in (pk for pk in kit.pool if pk not in loadout.moves):
        for old in loadout.moves:
            yield replace(loadout, moves=tuple(new if pk == old else pk for pk in loadout.moves))


def best(kit: Kit, worths: Worths, having: Part | None = None) -> Loadout:
    """From the default, one swap at a time, until none is better."""

    def merit(loadout: Loadout) -> tuple[bool, float]:
        held = parts(loadout, kit)
        return having in held, worth(held, worths)

    loadout = replace(loadouts.default(kit), name="")
    while True:
        sound = (each for each in _swaps(loadout, kit) if not loadouts.flaw(each, kit))
        if (better := max([loadout, *sound], key=merit)) is loadout:
            return replace(loadout, moves=loadouts.in_order(kit, loadout.moves))
        loadout = better


def field(kit: Kit, worths: Worths) -> list[Loadout]:
    """The best loadout that has each move and passive."""
    return list(dict.fromkeys(best(kit, worths, part) for part in choices(kit)))


def at_random(kit: Kit, random: Random) -> Loadout:
    """A sound loadout of any shape."""
    return best(kit, {part: random.random() for part in choices(kit)})
