"""The one way in which a battle begins."""

import secrets
import time
from collections.abc import Sequence

import msgspec

from battles.match import Match
from battles.models import Battle
from battles.models.battle import new_code
from battles.records import Seat, Setup
from dragons.heroes import store
from dragons.heroes.models import Hero
from dragons.rules.refusal import Refused

FIRST_LOOK_SECONDS = 60  # When the sweeper first looks at a battle that has no clock.


def lock(hero_ids: Sequence[int]) -> dict[int, Hero]:
    """Lock the heroes that still exist, always in one order."""
    heroes = Hero.objects.select_related("player").select_for_update(of=["self"])
    return {hero.pk: hero for hero in heroes.filter(pk__in=hero_ids).order_by("pk")}


def free_heroes(hero_ids: Sequence[int], asker: int | None = None) -> list[Hero]:
    """Lock these heroes, and refuse unless all can fight."""
    heroes = lock(hero_ids)
    if len(heroes) < len(hero_ids) or not all(h.player.is_active for h in heroes.values()):
        raise Refused("Someone in this fight has left the game.")
    for hero in heroes.values():
        store.require_free(hero, asker)
    return [heroes[hero_id] for hero_id in hero_ids]


def seat_for(hero: Hero) -> Seat:
    return Seat(hero.player.name, hero.player_id, hero.pk)


def start(
    kind: Battle.Kind, title: str, setup: Setup, *, clock: int = 0, listed: bool = False
) -> Match:
    """Store a battle and put its heroes in it. The caller's transaction has them locked."""
    now = time.time()
    battle = Battle.objects.create(
        code=new_code(),
        kind=kind.value,
        title=title,
        listed=listed,
        setup=msgspec.json.encode(setup).decode(),
        seed=secrets.token_hex(32),
        started=now,
        clock=clock,
        due=now + (clock or FIRST_LOOK_SECONDS),
    )
    Hero.objects.filter(pk__in=[s.hero for s in setup.seats if s.hero]).update(fight=battle.code)
    return Match(battle, setup)
