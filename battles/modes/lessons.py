"""The lesson: a duel with an Arena kit, against a dragon who shows each pick before it is made."""

import secrets
from math import ceil
from typing import Any

from django.db import transaction
from django.db.models import Exists
from msgspec.structs import replace

from battles import starts
from battles.match import Match
from battles.mode import Link, Mode, register
from battles.models import Result
from battles.modes import duels, spars
from battles.records import Payout, Seat, Setup
from dragons.catalog import snapshot
from dragons.heroes import store
from dragons.heroes.models import Hero, Player
from dragons.rules.combat import fighters
from dragons.rules.combat.events import Event
from dragons.rules.combat.fight import Fighter, Outcome
from dragons.rules.content import Catalog, Monster, offered
from dragons.rules.heroes import loadouts
from dragons.rules.heroes.hero import Hero as FrozenHero
from dragons.rules.moves import Move
from dragons.web.links import url
from dragons.web.rows import prepared
from world.models import Run

FEW_BATTLES = 5
PUPILS_HEALTH = 0.4  # Of the dragon's. With more, pressing the biggest strike would win.


@prepared
def _newcomer(player_id: int) -> Any:
    results = Result.objects.filter(player=player_id)
    return Player.objects.filter(
        ~Exists(results.order_by("battle")[FEW_BATTLES - 1 :]),
        ~Exists(results.filter(battle__kind=LESSON.key, verdict="won")),
        ~Exists(Run.objects.filter(player=player_id)),
        pk=player_id,
    ).values_list("pk")


def is_due(player_id: int, catalog: Catalog) -> bool:
    """For a player who has fought little, has not won it, and has never set out."""
    return bool(offered(catalog.kits) and _newcomer(player_id))


def pair(hero: FrozenHero, dragon: Monster, catalog: Catalog) -> tuple[Fighter, Fighter]:
    """The dragon mirrors the kit, with one move of each stance in turn, so only reading it wins."""
    loadout = replace(loadouts.default_for(hero.hero_class.id, catalog), passive_id=0)
    pupil, own = fighters.kit_fighter(hero, loadout, catalog), fighters.duelling_dragon(dragon)
    firsts: dict[str, Move] = {}
    for move in pupil.moves:
        firsts.setdefault(move.stance, move)
    foe = replace(own, stats=pupil.stats, moves=tuple(firsts.values()), tactic="cycle")
    frail = replace(pupil.stats, health=ceil(pupil.stats.health * PUPILS_HEALTH))
    return replace(pupil, stats=frail), foe


@transaction.atomic
def start_lesson(hero_id: int) -> Match:
    [(seat, hero)], catalog = starts.free_heroes([hero_id]), snapshot.current()
    dragon = secrets.choice(fighters.dragons_for(1, catalog))
    setup = Setup(
        seats=(seat, Seat()),
        fighters=pair(store.bare(hero, catalog), dragon, catalog),
        scene=duels.ARENA,
        place="Read the foe",
    )
    return starts.start(LESSON, setup)


def _pay(match: Match, outcome: Outcome, heroes: dict[int, Hero]) -> Payout:
    payout = duels.pay(match, outcome, heroes)
    moral = Event("lesson_won" if outcome.winner == 0 else "lesson_lost", 0)
    told = {s: replace(got, notes=(*got.notes, moral)) for s, got in payout.rewards.items()}
    return replace(payout, rewards=told)


def _onward(setup: Setup, outcome: Outcome) -> list[Link]:
    """After a loss no link is primary, and so the rematch is."""
    if outcome.winner == 0:
        return spars.onward(setup, outcome)
    return [Link("Into the depths", url("dungeon"))]


LESSON = register(
    Mode(
        key="lesson",
        name="lesson from the Dragon Master",
        opening=duels.opening,
        pay=_pay,
        onward=_onward,
        rematch=lambda match: start_lesson(match.setup.seats[0].hero),
        rematch_name="Once more",
        practice=True,
        surrender=True,
    )
)
