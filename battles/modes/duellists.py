"""What heroes bring to a duel, whoever starts it."""

from collections.abc import Sequence
from random import SystemRandom

from dragons.heroes import store
from dragons.heroes.models import Hero
from dragons.rules.combat import fighters
from dragons.rules.combat.fight import Fighter
from dragons.rules.content import Catalog, Format
from dragons.rules.heroes import loadouts

RANDOM = SystemRandom()


def duellists(heroes: Sequence[Hero], duel_format: Format, catalog: Catalog) -> tuple[Fighter, ...]:
    """For heroes from `starts.free_heroes`, whose one query brought their players' loadouts too.

    A deal is the same for all. Nothing else is fair, whatever a host puts in a kit.
    """
    deal, made = None, []
    if duel_format.dealt:
        deal = loadouts.dealt(RANDOM.choice(loadouts.kits_in(catalog)), RANDOM)
    for side, hero in enumerate(heroes):
        frozen = store.bare(hero, catalog) if duel_format.kits else store.load(hero, catalog)
        own = loadouts.decoded(code) if (code := vars(hero)["loadout"]) else None
        made.append(fighters.duellist(frozen, side, duel_format, catalog, deal or own))
    return tuple(made)
