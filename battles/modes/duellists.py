"""What a hero brings to a duel, whoever starts it."""

from random import SystemRandom

from dragons.heroes import store
from dragons.heroes.models import Hero
from dragons.rules.combat import fighters
from dragons.rules.combat.fight import Fighter
from dragons.rules.content import Catalog, Format, Loadout
from dragons.rules.heroes import loadouts

RANDOM = SystemRandom()


def deal(catalog: Catalog) -> Loadout:
    return loadouts.dealt(RANDOM.choice(loadouts.kits_in(catalog)), RANDOM)


def duellist(hero: Hero, side: int, duel_format: Format, catalog: Catalog) -> Fighter:
    """For a hero from `starts.free_heroes`, whose one query brought the player's loadout too."""
    if not duel_format.kits:
        return fighters.duellist(store.load(hero, catalog), side, duel_format, catalog)
    code = vars(hero)["loadout"]
    loadout = deal(catalog) if duel_format.dealt else loadouts.decoded(code) if code else None
    return fighters.duellist(store.bare(hero, catalog), side, duel_format, catalog, loadout)
