"""Whoever is banned, or deletes their account, gives up the duels in which a foe waits for them."""

from typing import Any

from django.dispatch import receiver

from battles import finisher
from battles.match import Match
from battles.models import Battle
from dragons.heroes.departures import departed, discarded
from dragons.heroes.models import Hero
from dragons.rules.combat.fight import Outcome


@receiver(departed)
def forfeit(player_id: int, **signal: Any) -> None:
    fights = Hero.objects.filter(player=player_id).values("battle_code")
    for match in map(Match, Battle.objects.filter(code__in=fights)):
        if match.mode.surrender and len(match.humans) > 1:
            winner = int(match.seat_of(player_id) == 0)
            finisher.cut_short(match.battle.code, Outcome("forfeit", winner))


@receiver(discarded)
def call_off(hero: Hero, **signal: Any) -> None:
    if hero.battle_code:
        finisher.abandon(hero.battle_code)
