"""The one way in which a battle begins."""

import secrets
from collections.abc import Sequence

import msgspec

from battles import ledger, timekeeper
from battles.match import Match
from battles.models import Battle
from battles.models.battle import new_code
from battles.records import Seat, Setup
from dragons.heroes import store
from dragons.heroes.models import Hero
from dragons.rules.refusal import Refused

FIRST_LOOK_SECONDS = 60  # When the sweeper first looks at a battle that has no clock.
PLAYER_NAME = "SELECT name FROM heroes_player WHERE id = player_id AND is_active"


def free_heroes(hero_ids: Sequence[int], asker: int | None = None) -> list[tuple[Seat, Hero]]:
    """Lock these heroes, and refuse unless all can fight."""
    heroes = ledger.lock(Hero, hero_ids, player_name=PLAYER_NAME)
    names = [vars(hero)["player_name"] for hero in map(heroes.get, hero_ids) if hero]
    if len(names) < len(hero_ids) or not all(names):
        raise Refused("Someone in this fight has left the game.")
    for hero in heroes.values():
        store.require_free(hero, asker)
    return [
        (Seat(name, heroes[pk].player_id, pk), heroes[pk])
        for pk, name in zip(hero_ids, names, strict=True)
    ]


def start(
    kind: Battle.Kind, title: str, setup: Setup, *, clock: int = 0, listed: bool = False
) -> Match:
    """Store a battle and put its heroes in it. The caller's transaction has them locked."""
    now = timekeeper.now()
    battle = Battle(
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
    ledger.create(battle)
    for seat in setup.seats:
        if seat.hero:
            ledger.run("UPDATE heroes_hero SET fight = %s WHERE id = %s", battle.code, seat.hero)
    return Match(battle, setup)
