"""Duels with the Dragon Master."""

import secrets

from django.db import transaction
from msgspec.structs import replace

from battles import starts
from battles.match import Match
from battles.mode import Link, Mode, register
from battles.modes.duellists import duellists
from battles.modes.duels import format_in, opening, pay
from battles.records import Seat, Setup
from dragons.catalog import snapshot
from dragons.rules.ai import DIFFICULTIES
from dragons.rules.combat import fighters
from dragons.rules.combat.fight import Outcome
from dragons.rules.content import Format, Look
from dragons.rules.heroes import loadouts
from dragons.rules.heroes.hero import Hero as FrozenHero
from dragons.rules.refusal import Refused
from dragons.web.links import url

PEAK = Look("scenes/peak", "#5a3f7a", "#f09a50")
CLASSIC = next(iter(DIFFICULTIES))


@transaction.atomic(savepoint=False)
def start_spar(
    hero_id: int, difficulty: str = CLASSIC, format_id: int = 0, *, newcomer: bool = False
) -> Match:
    """A hero against a random dragon. In a format with kits, the dragon has a loadout too."""
    [(seat, hero)], catalog = starts.free_heroes([hero_id]), snapshot.current()
    if difficulty not in DIFFICULTIES:
        raise Refused("The Dragon Master has no such difficulty.")
    duel_format = format_in(catalog, format_id) if format_id else Format(name="Classic")
    dragon = secrets.choice(fighters.dragons_for(hero.level, catalog))
    foe = fighters.duelling_dragon(replace(dragon, hp=dragon.hp * duel_format.health_factor))
    [mine] = duellists([hero], duel_format, catalog)
    if duel_format.dealt:
        foe = replace(mine, name=foe.name, side=1, look=foe.look, experience=foe.experience)
    elif duel_format.kits:
        loadout = secrets.choice(loadouts.masters(catalog))
        like = catalog.classes[catalog.kits[loadout.kit_id].hero_class_id]
        stand_in = FrozenHero(name=dragon.name, hero_class=like, experience=foe.experience)
        kitted = fighters.duellist(stand_in, 1, duel_format, catalog, loadout)
        foe = replace(kitted, look=dragon.look, title=loadout.name)
    setup = Setup(
        seats=(seat, Seat()),
        fighters=(mine, foe),
        scene=PEAK,
        place=f"Dragon Master: {DIFFICULTIES[difficulty].name}",
        format=format_id,
        difficulty=difficulty,
        newcomer=newcomer,
    )
    return starts.start(SPAR, setup)


def _spar_again(match: Match) -> Match:
    setup = match.setup
    return start_spar(setup.seats[0].hero, setup.difficulty, setup.format, newcomer=setup.newcomer)


def onward(setup: Setup, outcome: Outcome) -> list[Link]:
    depths = Link("Into the depths", url("dungeon"), primary=not setup.newcomer)
    if setup.newcomer:
        return [Link("Learn to read a foe", url("lesson"), primary=True, posts=True), depths]
    return [depths, Link("Duel a friend", url("arena"))]


SPAR = register(
    Mode(
        key="spar",
        name="duel with the Dragon Master",
        opening=opening,
        pay=pay,
        onward=onward,
        rematch=_spar_again,
        practice=True,
        open_hands=True,
        surrender=True,
        review=True,
    )
)
