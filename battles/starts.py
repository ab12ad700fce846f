"""The one way in which a battle begins."""

import secrets
from collections.abc import Sequence

from django.db import transaction
from msgspec.structs import replace

from battles import naming, sql, timekeeper
from battles.match import Match
from battles.mode import Mode
from battles.models import Battle
from battles.models.battle import new_code
from battles.records import Seat, Setup
from dragons.heroes import store
from dragons.heroes.models import Hero
from dragons.rules.combat.fight import Outcome
from dragons.rules.refusal import Refused

FIRST_LOOK_SECONDS = 60  # When the sweeper first looks at a battle that has no clock.


def hindrance(hero: Hero) -> str:
    """Why a hero cannot fight now, as words to follow their player's name."""
    return "needs a new hero" if hero.died else "is in a fight" if hero.battle_code else ""


def free_heroes(hero_ids: Sequence[int], asker: int | None = None) -> list[tuple[Seat, Hero]]:
    """Lock these heroes, and refuse unless all can fight. The asker is shown a way on."""
    locked, seated = sql.lock_heroes(hero_ids), []
    for pk in hero_ids:
        hero, player_name = locked.get(pk, (None, None))
        if not (hero and player_name):
            raise Refused("Someone in this fight has left the game.")
        if asker in (None, hero.player_id):
            store.require_free(hero)
        elif why := hindrance(hero):
            raise Refused(f"{player_name} {why}.")
        seated.append((Seat(player_name, hero.player_id, pk), hero))
    return seated


def start(mode: Mode, setup: Setup, *, clock: int = 0, listed: bool = False) -> Match:
    """Store a battle and put its heroes in it. The caller's transaction has them locked."""
    now = timekeeper.now()
    battle = Battle(
        code=new_code(),
        kind=mode.key,
        listed=listed,
        setup=naming.encode(setup),
        seed=secrets.token_hex(32),
        started=now,
        clock=clock,
        next_check=now + (clock or FIRST_LOOK_SECONDS),
    )
    sql.create_battle(battle, [seat.hero for seat in setup.seats if seat.hero])
    return Match(battle, setup)


@transaction.atomic(savepoint=False)
def rematch(match: Match) -> Match | None:
    """The same battle again, or nothing if it has been started already."""
    if not (match.mode.rematch and sql.claim_rematch(match.battle.pk)):
        return None
    following = match.mode.rematch(match)
    sql.link_rematch(match.battle.pk, following.battle.code)
    return following


def next_game(match: Match, outcome: Outcome) -> None:
    """Go on with a series, with the same fighters. The finisher's transaction has them locked."""
    battle, series = match.battle, match.setup.series.after(outcome)
    setup = replace(match.setup, series=series, conversation=match.conversation)
    following = start(match.mode, setup, clock=battle.clock, listed=battle.listed)
    sql.link_rematch(battle.pk, following.battle.code)
